import type { ConfigFile } from "../../schemas/config/mod.ts";
import type { Provider } from "../providers/mod.ts";

/** The config in force: the file's sections with defaults applied and providers resolved. */
export interface Config extends Omit<ConfigFile, "providers"> {
  providers: readonly Provider[];
  /** Where the providers that are not in the store come from. */
  providerSource: "file" | "environment";
}
