import * as routes from "../../../schemas/routes/entries.ts";
import type { Contract } from "../../../schemas/routes/contract.ts";
import type { ApiKey } from "../../../schemas/credentials.ts";
import type { Access } from "../../access/mod.ts";
import { findNamed, noSuchEntry, sameName } from "../../config/mod.ts";
import { type Caller, validate } from "../../core/mod.ts";
import { testProvider, type TestServices } from "../../monitoring/mod.ts";
import type { Api } from "../api.ts";

export interface EntryParts extends TestServices {
  access: Access;
}

type Listed<Details, Field extends keyof Details> = NonNullable<Details[Field]>[];

export function mountEntries(api: Api, parts: EntryParts): void {
  const { entries, access, routing } = parts;

  const listProviders = (caller: Caller): Listed<routes.ProviderDetails, "provider"> =>
    routing.status(caller).providers()
      .map((provider) => ({ ...provider, ...entries.origin("providers", provider.id) }));
  const listCombos = (caller: Caller): Listed<routes.ComboDetails, "combo"> =>
    routing.status(caller).groups("combo")
      .map((combo) => ({ ...combo, ...entries.origin("combos", combo.name) }));

  function showProvider(id: string, caller: Caller): routes.ProviderDetails {
    const provider = listProviders(caller).find((provider) => sameName(provider.id, id)) ?? null;
    const stored = entries.read("providers", id);
    if (!provider && !stored.entry) throw noSuchEntry("providers", id);
    return { provider, ...stored };
  }

  function showCombo(name: string, caller: Caller): routes.ComboDetails {
    const combo = findNamed(listCombos(caller), name) ?? null;
    const stored = entries.read("combos", name);
    if (!combo && !stored.entry) throw noSuchEntry("combos", name);
    return { combo, ...stored };
  }

  const keysNaming = (matches: (target: string) => boolean): string[] =>
    access.issuer.listKeys(false).filter((key) => namedTargets(key).some(matches))
      .map(({ name }) => name);

  /** The body is checked as the config file is, and so not by the route's own validator. */
  function mountPut(
    contract: Contract,
    param: string,
    put: (name: string, body: unknown, caller: Caller) => Promise<object>,
  ): void {
    api.custom(contract, {
      middleware: [api.readManagementBody],
      async handle(c, caller): Promise<Response> {
        const name = validate(routes.EntryName, c.req.param(param), param);
        return c.json(await put(name, c.get("body"), caller));
      },
    });
  }

  api.route(routes.listProviders, (c) => {
    const providers = listProviders(c.var.caller);
    return c.json({ providers, faults: entries.faults("providers") }, 200);
  });

  mountPut(routes.putProvider, "id", async (id, body, caller) => {
    await entries.putProvider(id, body, caller);
    return showProvider(id, caller);
  });

  api.route(routes.getProvider, (c) => {
    return c.json(showProvider(c.req.valid("param").id, c.var.caller), 200);
  });

  api.route(routes.testProvider, async (c) => {
    const { id } = c.req.valid("param");
    const { provider, problem } = showProvider(id, c.var.caller);
    if (!provider) {
      return c.json({ ok: false, model: null, latencyMs: 0, cost: 0, error: problem }, 200);
    }
    const test = { providerId: provider.id, model: c.req.valid("json").model };
    return c.json(await testProvider(parts, test, c.var.caller, c.req.raw.signal), 200);
  });

  api.route(routes.deleteProvider, async (c) => {
    const { id } = c.req.valid("param");
    const keys = keysNaming((target) => sameName(target.replace(/\/.*/s, ""), id));
    return c.json({ deleted: await entries.delete("providers", id, keys, c.var.caller) }, 200);
  });

  api.route(routes.listCombos, (c) => {
    const auto = routing.status(c.var.caller).groups("auto");
    const faults = entries.faults("combos");
    return c.json({ combos: listCombos(c.var.caller), auto, faults }, 200);
  });

  mountPut(routes.putCombo, "name", async (name, body, caller) => {
    await entries.putCombo(name, body, caller);
    return showCombo(name, caller);
  });

  api.route(routes.getCombo, (c) => {
    return c.json(showCombo(c.req.valid("param").name, c.var.caller), 200);
  });

  api.route(routes.deleteCombo, async (c) => {
    const { name } = c.req.valid("param");
    const keys = keysNaming((target) => sameName(target, name));
    return c.json({ deleted: await entries.delete("combos", name, keys, c.var.caller) }, 200);
  });
}

function namedTargets(key: ApiKey): string[] {
  return [...key.allowedTargets ?? [], ...key.defaultModel ? [key.defaultModel] : []];
}
