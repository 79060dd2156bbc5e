import { agentCardRoute, omnirouteCardRoute } from "../../../schemas/routes/card.ts";
import { type AgentCards, CardCache, type CardVariant, servedVersion } from "../../a2a/mod.ts";
import { statedVersion } from "../a2a_headers.ts";
import type { Api, ApiContext } from "../api.ts";

export function mountCard(api: Api, cards: AgentCards): void {
  const cache = new CardCache(cards, api.runtime.clock);
  const serve = (usual: CardVariant) => (c: ApiContext): Response => {
    const variant = servedVersion(statedVersion(c) ?? "") === "1.0" ? "v1" : usual;
    const { json, etag, lastModified } = cache.get(
      variant,
      api.gatekeeper.baseUrl(c.req.raw, c.env),
    );
    const headers = {
      "Cache-Control": "public, max-age=3600",
      "ETag": etag,
      "Last-Modified": lastModified,
      // Behind a trusted proxy, the card's URLs come from the forwarding headers.
      "Vary": "A2A-Version, X-Forwarded-Host, X-Forwarded-Proto",
    };
    const cached = c.req.header("if-none-match");
    return cached === "*" || cached?.includes(etag)
      ? c.body(null, 304, headers)
      : c.body(json, 200, { ...headers, "Content-Type": "application/json" });
  };
  api.custom(agentCardRoute, { handle: serve("merged") });
  api.custom(omnirouteCardRoute, { handle: serve("omniroute") });
}
