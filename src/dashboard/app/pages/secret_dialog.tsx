import type { VNode } from "preact";
import { Code } from "../components/code.tsx";
import { type Closable, Dialog } from "../components/dialog.tsx";
import type { Secret } from "../session.ts";

export function SecretDialog(
  { secret: { noun, name, text }, onClose }: Closable & { secret: Secret },
): VNode {
  return (
    <Dialog title={`Copy the ${noun} now`} onClose={onClose}>
      <p>
        The {noun} for <strong>{name}</strong> is not shown again. Send it as{" "}
        <code>Authorization: Bearer …</code>
      </p>
      <Code label={`The new ${noun}`} text={text} />
      <div class="row">
        <button type="button" class="primary" onClick={onClose}>Done</button>
      </div>
    </Dialog>
  );
}
