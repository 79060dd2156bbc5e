import { getCatalog, updateCatalog } from "../../../schemas/routes/catalog.ts";
import type { Config } from "../../config/mod.ts";
import type { Live } from "../../core/mod.ts";
import type { Catalog } from "../../providers/mod.ts";
import type { Api } from "../api.ts";

export function mountCatalog(api: Api, catalog: Catalog, config: Live<Config>): void {
  api.route(getCatalog, (c) => {
    return c.json({ providers: [...catalog.entries()], prices: catalog.priceAge() }, 200);
  });

  api.route(updateCatalog, async (c) => {
    const { feed, url: location = config.current.catalog.feed } = c.req.valid("json") ?? {};
    const input = feed === undefined ? { location } : { feed, source: "an uploaded feed" };
    return c.json(await catalog.update(input), 200);
  });
}
