import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Parent } from "../components/layout.tsx";
import { type Runner, useRun } from "../hooks/use_run.ts";
import { useTabState } from "../hooks/use_tab_state.ts";
import { useSession } from "../session.ts";

export const ROUTING_SKILL = "smart-routing";

/** The playground's form, as typed. */
export interface Draft {
  skill: string;
  model: string;
  budget: string;
  prompt: string;
}

const BLANK: Draft = { skill: ROUTING_SKILL, model: "auto", budget: "", prompt: "" };

interface PlaygroundState extends Runner {
  draft: Draft;
  edit(change: Partial<Draft>): void;
}

const PlaygroundContext = createContext<PlaygroundState | undefined>(undefined);

/** Keeps the form and the answer while other pages, or the login form, are shown. */
export function PlaygroundKeeper({ children }: Parent): VNode {
  const [draft = BLANK, setDraft] = useTabState<Draft>("draft");
  const runner = useRun(useSession());
  const edit = (change: Partial<Draft>): void => setDraft({ ...draft, ...change });
  return (
    <PlaygroundContext.Provider value={{ ...runner, draft, edit }}>
      {children}
    </PlaygroundContext.Provider>
  );
}

export function usePlayground(): PlaygroundState {
  const state = useContext(PlaygroundContext);
  if (!state) throw new Error("The playground was rendered outside its keeper");
  return state;
}
