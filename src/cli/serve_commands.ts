import { type Command, InvalidArgumentError } from "commander";

export interface ServeFlags {
  enable?: boolean;
  host?: string;
  port?: number;
  config?: string;
  dataDir?: string;
}

export function parsePort(text: string): number {
  const port = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (port <= 65_535) return port;
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

/** The server's code is loaded only when one of these runs, which keeps the other commands quick. */
export function addServeCommands(program: Command): void {
  const listening = (name: string, dataDir: string): Command =>
    program.command(name)
      .option("--host <host>", "the address to listen on (default: 127.0.0.1)")
      .option("--port <port>", "the port to listen on (default: PORT, or 20128)", parsePort)
      .option("--data-dir <dir>", `where to keep the SQLite file (default: ${dataDir})`);

  listening("start", "DATA_DIR, or .data")
    .description("run the server")
    .option("--enable", "switch A2A on, and remember that")
    .option("--config <file>", "the config file (default: OMNIROUTE_CONFIG, or omniroute.yaml)")
    .action(async (flags: ServeFlags) => await (await import("./serve.ts")).start(flags));

  listening("demo", "DATA_DIR, or .data; the demo uses its subfolder demo")
    .description("run the server, switched on, with simulated providers; needs no key")
    .action(async (flags: ServeFlags) => await (await import("./serve.ts")).demo(flags));
}
