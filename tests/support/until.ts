/** Waits for I/O to make `probe` return something truthy, and returns that. */
export async function until(probe, timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Never became true: ${probe}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
