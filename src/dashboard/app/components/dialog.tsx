import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ChangeButton, type ChangeButtonProps } from "./change_button.tsx";
import { Form, type FormProps } from "./forms.tsx";
import type { Parent } from "./layout.tsx";

export interface Closable {
  onClose(): void;
}

interface DialogProps extends Parent, Closable {
  title: string;
  wide?: boolean;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps): VNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  // Closing gives the focus back to the opener, and comes before a following dialog opens.
  useEffect(() => ref.current?.showModal(), []);
  useLayoutEffect(() => {
    const dialog = ref.current;
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={wide ? "wide" : undefined}
      aria-labelledby={id}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
    >
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

interface DialogButtonProps extends Pick<ChangeButtonProps, "look"> {
  text: string;
  onClosed(): void;
  children(close: () => void): VNode;
}

/** Opens a dialog in which something is changed. */
export function DialogButton({ text, look, onClosed, children }: DialogButtonProps): VNode {
  const [opening, setOpening] = useState<symbol>();
  function close(): void {
    // A slow save may end after its dialog was cancelled and opened anew.
    setOpening((current) => current === opening ? undefined : current);
    onClosed();
  }
  return (
    <>
      <ChangeButton look={look} onClick={() => setOpening(Symbol())}>{text}</ChangeButton>
      {opening && children(close)}
    </>
  );
}

export function FormDialog({ title, wide, onClose, ...form }: DialogProps & FormProps): VNode {
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form {...form} beside={<button type="button" onClick={onClose}>Cancel</button>} />
    </Dialog>
  );
}

interface ConfirmButtonProps extends Parent {
  /** Such as "Revoke". */
  verb: string;
  name: string;
  act(): Promise<unknown>;
  onClosed(): void;
}

/** Asks before doing what cannot be undone. `children` tell the consequences. */
export function ConfirmButton({ verb, name, act, onClosed, children }: ConfirmButtonProps): VNode {
  return (
    <DialogButton text={verb} look="small" onClosed={onClosed}>
      {(close) => (
        <FormDialog
          title={`${verb} ${name}?`}
          submit={verb}
          danger
          onSubmit={() => act().then(close)}
          onClose={close}
        >
          <p>{children}</p>
        </FormDialog>
      )}
    </DialogButton>
  );
}
