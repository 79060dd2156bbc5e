export { type Capabilities, createCapabilities } from "./capabilities.ts";
export { COMMANDS, type CommandSpec, EXIT_CODES, formatFlag, GROUPS, PROGRAM } from "./commands.ts";
