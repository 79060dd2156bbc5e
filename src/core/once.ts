/** Makes the value at first use, which keeps that work out of start-up. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => value ??= make();
}
