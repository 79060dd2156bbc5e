import { cors } from "hono/cors";
import type { Config } from "../config/mod.ts";
import type { Live } from "../core/mod.ts";
import { REPLY_HEADERS } from "../fronts/mod.ts";
import type { Api } from "./api.ts";

/**
 * Lets the pages of `access.corsOrigins` call the API, never with cookies. Mount it before the
 * routes. With no origins at start-up it adds nothing, so the first origin needs a restart.
 */
export function mountCors(api: Api, config: Live<Config>): void {
  if (config.current.access.corsOrigins.length === 0) return;
  api.app.use(cors({
    origin: (origin) => {
      const { corsOrigins } = config.current.access;
      return corsOrigins.includes(origin) || corsOrigins.includes("*") ? origin : null;
    },
    exposeHeaders: ["Retry-After", "WWW-Authenticate", ...REPLY_HEADERS],
    maxAge: 600,
  }));
}
