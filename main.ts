#!/usr/bin/env -S deno run --no-prompt --allow-net --allow-env --allow-read --allow-write --allow-sys=homedir,statfs
import { runCli } from "./src/cli/mod.ts";

Deno.exit(await runCli(Deno.args));
