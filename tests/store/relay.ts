import { connect, createServer } from "node:net";

// PostgreSQL's own refusal, as an ErrorResponse message.
const FIELDS = "SFATAL\0C57P03\0Mthe database system is shutting down\0\0";
const SHUTTING_DOWN = `E\0\0\0${String.fromCharCode(FIELDS.length + 4)}${FIELDS}`;

/**
 * Stands between a store and its PostgreSQL, to break the connection in chosen ways. Set `mode` to
 * "refuse" or "hang" for an outage, and back to "pass". Use it with `await using`.
 */
export async function startRelay(databaseUrl) {
  const target = new URL(databaseUrl);
  const sockets = new Set();
  let mode = "pass";
  let trap;

  const server = createServer({ noDelay: true }, (client) => {
    if (mode === "refuse") return client.on("error", () => {}).resume().end(SHUTTING_DOWN);
    const database = connect({ host: target.hostname, port: +target.port || 5432, noDelay: true });
    let afterReply;
    for (const [socket, other] of [[client, database], [database, client]]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => {
        sockets.delete(socket);
        other.end();
      });
    }
    let armed = false;
    client.on("data", (bytes) => {
      if (mode === "hang") return;
      if (armed) {
        const { delivered, then } = trap;
        trap = undefined;
        armed = false;
        afterReply = () => {
          client.destroy();
          then?.();
        };
        if (!delivered) return afterReply();
      }
      // The transaction's statements go in one piece, so what follows them is the COMMIT.
      armed = trap !== undefined && bytes.includes(trap.marker);
      database.write(bytes);
    });
    database.on("data", (bytes) => {
      if (afterReply) afterReply();
      else if (mode !== "hang") client.write(bytes);
    });
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: Object.assign(new URL(target), {
      host: `127.0.0.1:${server.address().port}`,
      search: "sslmode=disable",
    }).href,
    set mode(next) {
      if (next === "refuse" || mode === "hang") cut();
      mode = next;
    },
    /** Cuts the transaction that holds `marker` at its COMMIT, which is `delivered` or not. */
    loseCommit(marker, options) {
      trap = { marker, ...options };
    },
    async [Symbol.asyncDispose]() {
      cut();
      await new Promise((closed) => server.close(closed));
    },
  };
}
