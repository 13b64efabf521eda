/** A text box that grows, sends on Enter, and holds back what is blank or too long. */
import {
  useId,
  useLayoutEffect,
  useRef,
  type JSX,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { lengthProblem } from '../../../common/conversation';
import { isTouchScreen } from '../../shell/viewport';
import { sendAnyPassageAtRisk } from '../overlong';

/** Safari ends a composition before the Enter that ends it, and marks that Enter only by this. */
const COMPOSING_KEY_CODE = 229;

/** A phone's keyboard has no Shift and Return, so there Return starts a new line. */
function isSendKey({ key, shiftKey, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells in Safari
  const composing = nativeEvent.isComposing || nativeEvent.keyCode === COMPOSING_KEY_CODE;
  return key === 'Enter' && !composing && (ctrlKey || metaKey || !(shiftKey || isTouchScreen()));
}

interface Props {
  className: string;
  label: string;
  text: string;
  onChange: (text: string) => void;
  onSubmit: () => void;
  /** With this, the box takes the focus and Escape calls it. */
  onCancel?: () => void;
  /** The buttons. */
  children: ReactNode;
}

export function MessageForm(props: Props): JSX.Element {
  const { className, label, text, onChange, onSubmit, onCancel, children } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const problemId = useId();
  const problem = lengthProblem(text.trim());

  useLayoutEffect(() => {
    function fit(): void {
      if (!box.current) return;
      box.current.style.height = 'auto';
      if (text !== '') box.current.style.height = `${box.current.scrollHeight}px`;
    }
    fit();
    // The lines wrap anew when a phone is turned.
    addEventListener('resize', fit);
    return () => {
      removeEventListener('resize', fit);
    };
  }, [text]);

  const takesFocus = onCancel !== undefined;
  useLayoutEffect(() => {
    if (!takesFocus || !box.current) return;
    box.current.focus();
    box.current.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [takesFocus]);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    box.current?.focus();
    if (problem) void sendAnyPassageAtRisk(text);
    else if (text.trim() !== '') onSubmit();
  }

  return (
    <>
      {problem && (
        <p id={problemId} className="notice problem" role="alert">
          {problem} Shorten it, or send it in parts.
        </p>
      )}
      <form className={`message-form ${className}`} onSubmit={submit}>
        <textarea
          ref={box}
          aria-label={label}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && problemId}
          autoComplete="off"
          placeholder="Write here…"
          rows={1}
          dir="auto"
          enterKeyHint="enter"
          value={text}
          onChange={(event) => {
            onChange(event.target.value);
          }}
          onKeyDown={(event) => {
            if (isSendKey(event)) submit(event);
            else if (event.key === 'Escape') onCancel?.();
          }}
        />
        {children}
      </form>
    </>
  );
}
