/** The text box, with send and stop. */
import { useLayoutEffect, useRef, useState, type JSX, type KeyboardEvent } from 'react';
import { useStore } from 'zustand';
import { lengthProblem } from '../../workers/protocol';
import { send } from '../chat/conversation';
import { repliesStore, stopReply } from '../chat/replies';

/** Safari ends a composition before the Enter that ends it, and marks that Enter only by this. */
const COMPOSING_KEY_CODE = 229;

function isSendKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells in Safari
  const composing = nativeEvent.isComposing || nativeEvent.keyCode === COMPOSING_KEY_CODE;
  return key === 'Enter' && !shiftKey && !composing;
}

export function Composer(): JSX.Element {
  const [draft, setDraft] = useState('');
  const isWriting = useStore(repliesStore, ({ writing }) => writing !== undefined);
  const box = useRef<HTMLTextAreaElement>(null);
  const content = draft.trim();
  const problem = lengthProblem(content);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = 'auto';
    if (draft !== '') box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft]);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    box.current?.focus();
    if (content === '' || problem) return;
    void send(content);
    setDraft('');
  }

  return (
    <>
      {problem && (
        <p id="too-long" className="notice problem" role="alert">
          {problem} Shorten it, or send it in parts.
        </p>
      )}
      <form className="composer" onSubmit={submit}>
        <textarea
          ref={box}
          aria-label="Message"
          aria-invalid={problem !== undefined}
          aria-describedby={problem && 'too-long'}
          placeholder="Write here…"
          rows={1}
          dir="auto"
          enterKeyHint="send"
          value={draft}
          onChange={(event) => {
            setDraft(event.target.value);
          }}
          onKeyDown={(event) => {
            if (isSendKey(event)) submit(event);
          }}
        />
        {isWriting && (
          <button
            type="button"
            className="quiet"
            onClick={() => {
              stopReply();
              box.current?.focus();
            }}
          >
            Stop
          </button>
        )}
        <button className="solid">Send</button>
      </form>
    </>
  );
}
