import { getSettings, updateSettings } from "../../../schemas/routes/settings.ts";
import type { Access } from "../../access/mod.ts";
import type { Api } from "../api.ts";

export function mountSettingsRoutes(api: Api, { settings }: Access): void {
  api.route(getSettings, (c) => c.json(settings.current, 200));
  api.route(updateSettings, async (c) => c.json(await settings.update(c.req.valid("json")), 200));
}
