export { type Capabilities, createCapabilities } from "./capabilities.ts";
export { COMMANDS, type CommandSpec, EXIT_CODES, flagOf, GROUPS, PROGRAM } from "./commands.ts";
