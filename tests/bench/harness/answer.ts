/** The provider's 100 tokens. No two are alike, so a lost chunk shows. */
export const TOKENS = Array.from({ length: 100 }, (_, index) => `tok${index + 100} `);
export const ANSWER = TOKENS.join("");
