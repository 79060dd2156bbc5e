// Shorter values, such as a local server's placeholder key "x", would blank ordinary words.
const SHORTEST_SECRET = 6;

/** The secrets this process knows, so that they can be removed by value from errors and logs. */
export class Secrets {
  #longestFirst: string[] = [];

  add(secret: string | undefined): void {
    if (secret === undefined || secret.length < SHORTEST_SECRET) return;
    if (this.#longestFirst.includes(secret)) return;
    const spellings = [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)];
    this.#longestFirst = [...new Set([...this.#longestFirst, ...spellings])]
      .sort((a, b) => b.length - a.length);
  }

  /** Forgets a short-lived secret, such as an expired OAuth token. */
  remove(secret: string): void {
    this.#longestFirst = this.#longestFirst.filter((known) => known !== secret);
  }

  scrub(text: string): string {
    return this.#longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
  }
}
