#!/usr/bin/env node
// The command of the npm package. It runs the bundle on the Deno that npm installed beside it.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { isatty } from "node:tty";

const require = createRequire(import.meta.url);
// That package's own command passes no signal on, so the server could not be stopped through it.
const deno = require("deno/install_api.cjs").runInstall();
const { denoFlags } = require("./package.json");
const main = require.resolve("./app/main.js");

const child = spawn(deno, ["run", ...denoFlags, main, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { DENO_NO_UPDATE_CHECK: "1", ...process.env },
});

// A terminal's Ctrl-C reaches the child by itself, and a second one would end running tasks.
const atTerminal = [0, 1, 2].some(isatty);
process.on("SIGINT", () => atTerminal || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
