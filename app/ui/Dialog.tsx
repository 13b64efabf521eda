/** A modal dialog, and a button that opens one. A dialog is in the page only while it is open. */
import { useId, useRef, useState, type JSX, type MouseEvent, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Part } from './Boundary';
import type { IconName } from './Icon';
import { IconButton } from './IconButton';

interface ModalProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** The second half of a double tap on the opener lands on the dialog, and must do nothing there. */
const DOUBLE_TAP_MS = 500;

function show(dialog: HTMLDialogElement | null): void {
  if (!dialog?.open) dialog?.showModal();
}

/** Closes the dialog that holds the control that was used. */
export function closeDialog({ currentTarget }: { currentTarget: Element }): void {
  currentTarget.closest('dialog')?.close();
}

function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

export function Modal({ title, onClose, children }: ModalProps): JSX.Element {
  const id = useId();
  const [openedAt] = useState(() => performance.now());
  const isPressedOutside = useRef(false);
  return createPortal(
    <dialog
      ref={show}
      aria-labelledby={id}
      onClose={(event) => {
        // React passes the event up from a dialog that is opened inside this one.
        if (event.target === event.currentTarget) onClose();
      }}
      onClickCapture={(event) => {
        if (event.detail < 2 || performance.now() - openedAt > DOUBLE_TAP_MS) return;
        event.preventDefault();
        event.stopPropagation();
      }}
      onPointerDown={(event) => {
        isPressedOutside.current =
          isOnBackdrop(event) && performance.now() - openedAt > DOUBLE_TAP_MS;
      }}
      onClick={(event) => {
        if (isPressedOutside.current && isOnBackdrop(event)) closeDialog(event);
      }}
    >
      <div className="heading">
        <h2 id={id}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </div>
      <Part name="This">{children}</Part>
    </dialog>,
    document.body,
  );
}

interface Props extends Omit<ModalProps, 'onClose'> {
  label: string;
  className: string;
  /** Shown in place of the label. */
  icon?: IconName;
}

export function Dialog({ label, className, icon, ...modal }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const opener = {
    className,
    'aria-haspopup': 'dialog' as const,
    onClick: () => {
      setOpen(true);
    },
  };
  return (
    <>
      {icon ? (
        <IconButton icon={icon} label={label} {...opener} />
      ) : (
        <button {...opener}>{label}</button>
      )}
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
