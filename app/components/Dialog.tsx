/** A button that opens a modal dialog. */
import { useId, useRef, type JSX, type ReactNode } from 'react';

interface Props {
  label: string;
  title: string;
  className: string;
  children: ReactNode;
}

export function Dialog({ label, title, className, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  return (
    <>
      <button className={className} onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <dialog ref={dialog} aria-labelledby={id}>
        <form method="dialog" className="dialog-head">
          <h2 id={id}>{title}</h2>
          <button className="quiet">Close</button>
        </form>
        {children}
      </dialog>
    </>
  );
}
