/** What the person would like to be called. It is kept as a note, soon after they stop typing. */
import { useId, useRef, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../common/errors';
import { BRAND_NAME } from '../ui/Brand';
import { MAX_NAME_CHARACTERS, setName } from './editing';
import { nameNoteIn, notesStore } from './known';

const PAUSE_MS = 400;

export function NameField(): JSX.Element {
  const id = useId();
  const name = useStore(notesStore, ({ notes }) => nameNoteIn(notes)?.name ?? '');
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  async function save(words: string): Promise<void> {
    clearTimeout(timer.current);
    setProblem(await setName(words).then(() => undefined, messageOf));
  }
  async function finish(): Promise<void> {
    if (typed === undefined) return;
    await save(typed);
    setTyped((now) => (now === typed ? undefined : now));
  }
  return (
    <div className="setting">
      <span className="words">
        <label htmlFor={id}>Name</label>
        <span className="small" id={`${id}-detail`} aria-live="polite">
          {problem ?? `What ${BRAND_NAME} calls you, if you like`}
        </span>
      </span>
      <input
        id={id}
        aria-describedby={`${id}-detail`}
        autoComplete="off"
        dir="auto"
        placeholder="What to call you"
        maxLength={MAX_NAME_CHARACTERS}
        value={typed ?? name}
        onChange={({ target: { value } }) => {
          setTyped(value);
          clearTimeout(timer.current);
          timer.current = setTimeout(() => void save(value), PAUSE_MS);
        }}
        onBlur={() => void finish()}
      />
    </div>
  );
}
