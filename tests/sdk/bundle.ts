import { deno } from "./run.ts";

/** The SDK and its dependencies as one minified module for browsers. */
export function bundleSdk() {
  return deno(["bundle", "--quiet", "--minify", "--platform=browser", "sdk/mod.ts"]);
}
