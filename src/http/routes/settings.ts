import { getSettings, updateSettings } from "../../../schemas/routes/settings.ts";
import type { Access } from "../../access/mod.ts";
import { logChange } from "../../core/mod.ts";
import type { Api } from "../api.ts";

export function mountSettingsRoutes(api: Api, { settings }: Access): void {
  api.route(getSettings, (c) => c.json(settings.current, 200));
  api.route(updateSettings, async (c) => {
    const patch = c.req.valid("json");
    const changed = await settings.update(patch);
    logChange(api.runtime.log, c.var.caller, "settings changed", {
      changes: JSON.stringify(patch),
    });
    return c.json(changed, 200);
  });
}
