import {
  type QueryType,
  QuotaManagementInput,
  QuotaManagementOutput,
  type QuotaRow,
} from "../../schemas/skills/quota_management.ts";
import { findCatalogProvider } from "../providers/mod.ts";
import { NO_PROVIDERS, type Routing, type Status } from "../routing/mod.ts";
import { bullets, plain, report, splitWords, table } from "./report.ts";
import { defineSkill, type Skill, type SkillResult } from "./skill.ts";

const WARN_AT_PERCENT = 10;
const QUERY_WORDS: [QueryType, RegExp][] = [
  ["ranking", /(^| )(rank|ranked|ranking|most quota|best)( |$)/],
  ["free_suggestion", /(^| )(free|free-tier|suggest|suggestions?)( |$)/],
];
const LEADS_TO_NAME = new Set(["for", "of", "on", "at", "provider"]);

type Report = SkillResult<QuotaManagementOutput>;

export function quotaManagement(routing: Routing): Skill<unknown, QuotaManagementOutput> {
  return defineSkill({
    id: "quota-management",
    name: "Quota Management",
    description: "Reports how much quota each provider has left, ranks providers by it, finds " +
      "free options, and says when to slow down or switch.",
    tags: ["quota", "providers"],
    examples: [
      "Which provider has the most quota left?",
      "Check quota for anthropic",
      "Suggest a free combo",
    ],
    input: QuotaManagementInput,
    output: QuotaManagementOutput,

    run({ input, message, caller }) {
      const status = routing.status(caller);
      const all = status.quotas();
      const configured = all.map(({ provider }) => provider.toLowerCase());
      const words = splitWords(message);
      const asked = input.provider ? [input.provider.toLowerCase()] : namesAmong(words, configured);
      const named = asked
        .map((name) => configured.includes(name) ? name : findCatalogProvider(name)?.id ?? name);
      const quotas = all.filter(({ provider }) =>
        named.length === 0 || named.includes(provider.toLowerCase())
      );
      const notes = all.length === 0 ? [NO_PROVIDERS] : named
        .filter((name) => !configured.includes(name))
        .map((name) => `There is no provider "${plain(name)}" for you to use here.`);
      const queryType = input.queryType ??
        guessQueryType(words.filter((word) => !named.includes(word)));
      if (queryType === "ranking") return ranking(quotas, notes);
      return queryType === "summary"
        ? summary(quotas, all, notes)
        : freeOptions(status, quotas, notes);
    },
  });
}

function guessQueryType(words: readonly string[]): QueryType {
  return QUERY_WORDS.find(([, pattern]) => pattern.test(words.join(" ")))?.[0] ?? "summary";
}

/** Many of the long tail's ids are ordinary words, such as "inference" and "above". */
function isWellKnown(word: string): boolean {
  const provider = findCatalogProvider(word);
  return provider !== undefined && provider.kind !== "long-tail";
}

/** An id that could be an ordinary word counts only after a word such as "for". */
function namesAmong(words: string[], configured: string[]): string[] {
  const named = words.filter((word, index) =>
    LEADS_TO_NAME.has(words[index - 1] ?? "")
      ? configured.includes(word) || isWellKnown(word)
      : configured.includes(word) && word.length > 1 && guessQueryType([word]) === "summary"
  );
  return [...new Set(named)];
}

function summary(quotas: QuotaRow[], all: QuotaRow[], notes: string[]): Report {
  const [roomiest] = ranked(all.filter((row) => !needsCare(row)));
  const instead = roomiest ? `, or switch to ${roomiest.provider}` : "";
  const advice = quotas.filter(needsCare).map((row) => {
    const { provider, connectionId, percentRemaining, resetAt, heldUntil } = row;
    const trouble = heldUntil
      ? `is in a cooldown or lockout until ${heldUntil}`
      : `has ${percentRemaining ?? 0}% left${resetAt ? ` until ${resetAt}` : ""}`;
    const action = row.usable ? "Slow down" : "Wait";
    return `Warning: ${provider} (${connectionId}) ${trouble}. ${action}${instead}.`;
  });
  const providerCount = new Set(quotas.map(({ provider }) => provider)).size;
  return report("Quota summary", [...notes, quotaTable(quotas), bullets(advice)], {
    queryType: "summary",
    providerCount,
    warnings: advice.length,
    advice,
    quotas,
  });
}

function ranking(rows: QuotaRow[], notes: string[]): Report {
  const quotas = ranked(rows);
  const providers = [...new Set(quotas.map(({ provider }) => provider))];
  const blocks = [...notes, "Most quota left first.", quotaTable(quotas)];
  return report("Quota ranking", blocks, { queryType: "ranking", providers, quotas });
}

function freeOptions(status: Status, quotas: QuotaRow[], notes: string[]): Report {
  const combos = status.groups("combo")
    .filter(({ targets }) => targets.every(({ free, freeTier }) => free || freeTier))
    .map(({ name }) => name);
  const freeModels = status.models().filter(({ free }) => free).map(({ id }) => id);
  const freeTierProviders = status.providers().filter(({ freeTier }) => freeTier)
    .map(({ id }) => id);
  const listed = (names: string[]): string => names.join(", ") || "none";
  return report("Free options", [
    ...notes,
    bullets([
      `Combos of free or free-tier targets: ${listed(combos)}`,
      `Models that cost 0: ${listed(freeModels)}`,
      `Providers with a free tier, which bill a paid account as usual: ${
        listed(freeTierProviders)
      }`,
    ]),
    freeModels.length > 0 ? "Send `budget: 0` to be sure that a task costs nothing." : "",
  ], {
    queryType: "free_suggestion",
    freeCombos: combos.length,
    combos,
    freeModels,
    freeTierProviders,
    quotas,
  });
}

function needsCare({ percentRemaining, heldUntil, usable }: QuotaRow): boolean {
  return !usable || heldUntil !== null || (percentRemaining ?? 100) <= WARN_AT_PERCENT;
}

function ranked(quotas: readonly QuotaRow[]): QuotaRow[] {
  const room = ({ usable, percentRemaining }: QuotaRow): number =>
    usable ? percentRemaining ?? -1 : -2;
  return quotas.toSorted((a, b) => room(b) - room(a));
}

function quotaTable(quotas: readonly QuotaRow[]): string {
  return table(
    ["Provider", "Key", "Used", "Total", "Left", "Resets", "Token", "Usable now"],
    quotas.map((row) => [
      row.provider,
      row.connectionId,
      row.quotaUsed,
      row.quotaTotal,
      row.percentRemaining === null ? null : `${row.percentRemaining}%`,
      row.resetAt,
      row.tokenStatus,
      row.usable,
    ]),
  );
}
