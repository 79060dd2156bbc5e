export { ERROR_TABLE, forCaller } from "./error_table.ts";
