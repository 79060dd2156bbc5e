import type { VNode } from "preact";
import { useSession } from "../session.ts";
import type { Parent } from "./layout.tsx";

export interface ChangeButtonProps extends Parent {
  look?: "primary" | "small" | "danger" | undefined;
  title?: string;
  onClick(): void;
}

/** A button that changes something on the server, and so is off for a read-only token. */
export function ChangeButton({ look, ...button }: ChangeButtonProps): VNode {
  return <button type="button" class={look} disabled={useSession().readOnly} {...button} />;
}
