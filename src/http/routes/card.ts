import { etag } from "hono/etag";
import { agentCardRoute, omnirouteCardRoute } from "../../../schemas/routes/card.ts";
import { type AgentCards, CardCache, type CardVariant, servedVersion } from "../../a2a/mod.ts";
import { statedVersion } from "../a2a_headers.ts";
import type { Api, ApiContext } from "../api.ts";

export function mountCard(api: Api, cards: AgentCards): void {
  const cache = new CardCache(cards, api.runtime.clock);
  const serve = (usual: CardVariant) => (c: ApiContext): Response => {
    const variant = servedVersion(statedVersion(c) ?? "") === "1.0" ? "v1" : usual;
    const { json, lastModified } = cache.get(
      variant,
      api.gatekeeper.baseUrl(c.req.raw, c.env),
    );
    const headers = {
      "Cache-Control": "public, max-age=3600",
      "Content-Type": "application/json",
      "Last-Modified": lastModified,
      // Behind a trusted proxy, the card's URLs come from the forwarding headers.
      "Vary": "A2A-Version, X-Forwarded-Host, X-Forwarded-Proto",
    };
    return c.body(json, 200, headers);
  };
  api.custom(agentCardRoute, { middleware: [etag()], handle: serve("merged") });
  api.custom(omnirouteCardRoute, { middleware: [etag()], handle: serve("omniroute") });
}
