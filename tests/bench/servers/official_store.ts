// The official SDK's own SQL task store, on the same SQLite and as durable as this project's.
import { DatabaseSync } from "node:sqlite";
import { DatabaseTaskStore } from "@a2a-js/sdk/server/database";
import { Kysely, SqliteDialect } from "kysely";

/** The tables come from the SDK's `a2a-db` command, which only prints them. */
async function renderSchema() {
  const { run } = await import(new URL("cli/run.js", import.meta.resolve("@a2a-js/sdk")).href);
  const lines = [];
  await run(["upgrade", "--sql", "--dialect", "sqlite"], {}, {
    log: (line) => lines.push(line),
    error: console.error,
  });
  return lines.join("\n");
}

export async function openSqlStore(file) {
  const db = new DatabaseSync(file);
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; ${await renderSchema()}`);
  const prepared = new Map();
  // Kysely expects better-sqlite3, which needs a compiler or a download to install.
  const prepare = (sql) =>
    prepared.getOrInsertComputed(sql, () => {
      const statement = db.prepare(sql);
      return {
        reader: sql.startsWith("select"),
        all: (values) => statement.all(...values),
        run: (values) => statement.run(...values),
      };
    });
  const dialect = new SqliteDialect({ database: { prepare, close: () => db.close() } });
  return new DatabaseTaskStore(new Kysely({ dialect }));
}
