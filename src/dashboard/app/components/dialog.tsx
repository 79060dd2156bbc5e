import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Form, type FormProps } from "./forms.tsx";
import type { Parent } from "./layout.tsx";

interface DialogProps extends Parent {
  title: string;
  onClose(): void;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} aria-labelledby={id} onClose={onClose}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

interface DialogButtonProps {
  text: string;
  look?: "primary" | "small";
  onClosed(): void;
  children(close: () => void): VNode;
}

/** Opens a dialog, and takes the focus back when that closes. */
export function DialogButton({ text, look, onClosed, children }: DialogButtonProps): VNode {
  const [open, setOpen] = useState<boolean>();
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (open === false) ref.current?.focus();
  }, [open]);
  function close(): void {
    setOpen(false);
    onClosed();
  }
  return (
    <>
      <button ref={ref} type="button" class={look} onClick={() => setOpen(true)}>{text}</button>
      {open && children(close)}
    </>
  );
}

export function FormDialog({ title, onClose, ...form }: DialogProps & FormProps): VNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form {...form} beside={<button type="button" onClick={onClose}>Cancel</button>} />
    </Dialog>
  );
}
