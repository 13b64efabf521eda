/** A modal dialog, and a button that opens one. A dialog is in the page only while it is open. */
import { useId, useState, type JSX, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

interface ModalProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

function show(dialog: HTMLDialogElement | null): void {
  if (!dialog?.open) dialog?.showModal();
}

export function Modal({ title, onClose, children }: ModalProps): JSX.Element {
  const id = useId();
  return createPortal(
    <dialog ref={show} aria-labelledby={id} onClose={onClose}>
      <div className="heading">
        <h2 id={id}>{title}</h2>
        <button
          className="quiet"
          onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
        >
          Close
        </button>
      </div>
      {children}
    </dialog>,
    document.body,
  );
}

interface Props extends Omit<ModalProps, 'onClose'> {
  label: string;
  className: string;
}

export function Dialog({ label, className, ...modal }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        className={className}
        aria-haspopup="dialog"
        onClick={() => {
          setOpen(true);
        }}
      >
        {label}
      </button>
      {isOpen && (
        <Modal
          {...modal}
          onClose={() => {
            setOpen(false);
          }}
        />
      )}
    </>
  );
}
