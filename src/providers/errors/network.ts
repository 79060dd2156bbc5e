/** What an error's code or text says of its cause. The first that matches holds. */
const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED|connection refused/i, "connection refused"],
  [/ENOTFOUND|EAI_|getaddrinfo|lookup/i, "the host name was not found in DNS"],
  [/CERT|TLS|SSL|UnknownIssuer|handshake|corrupt message/i, "TLS failed"],
  [/ETIMEDOUT|CONNECT_TIMEOUT/, "the connection timed out"],
  [/E(HOST|NET)UNREACH/, "the host cannot be reached"],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET/, "the other side closed the connection"],
];

/** An attempt on several addresses fails with an error for each, and others wrap their cause. */
function findRoot(error: Error): Error & { code?: unknown } {
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner instanceof Error ? findRoot(inner) : error;
}

export function describeNetworkError(error: Error): string {
  const { code = "", message } = findRoot(error);
  const detail = message.includes(String(code)) ? message : `${code} ${message}`.trim();
  const cause = (CAUSES.find(([pattern]) => pattern.test(String(code))) ??
    CAUSES.find(([pattern]) => pattern.test(message)))?.[1];
  return cause ? `${cause} (${detail})` : detail;
}
