/** One conversation in the list: open it, rename it or delete it. */
import { useRef, useState, type JSX } from 'react';
import { chatAddress } from '../shell/address';
import { MAX_TITLE_CHARACTERS } from '../storage/records';
import { saveTitle } from '../storage/transcripts';
import { IconButton } from '../ui/IconButton';
import { daysBetween, formatter, timeName } from '../ui/when';
import { counted, useTitle } from './listing';
import { excerptOf, splitAtMatches } from './ranking';
import type { Found } from './search';

const shortDate = formatter({ dateStyle: 'medium' });

const whenName = (at: number, isUnderHeading: boolean): string =>
  isUnderHeading && [0, 1].includes(daysBetween(at, Date.now())) ? timeName(at) : shortDate(at);

function selectOnMount(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

function Rename({
  id,
  title,
  onClose,
}: {
  id: string;
  title: string;
  onClose: () => void;
}): JSX.Element {
  const [text, setText] = useState(title);
  return (
    <form
      className="actions rename"
      onSubmit={(event) => {
        event.preventDefault();
        void saveTitle(id, text.trim()).then(onClose);
      }}
      onKeyDown={({ key }) => {
        if (key === 'Escape') onClose();
      }}
    >
      <input
        ref={selectOnMount}
        aria-label="Title"
        autoComplete="off"
        dir="auto"
        maxLength={MAX_TITLE_CHARACTERS}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
        }}
      />
      <button type="button" className="quiet" onClick={onClose}>
        Cancel
      </button>
      <button className="solid">Save</button>
    </form>
  );
}

function Marked({ text, terms }: { text: string; terms: RegExp[] }): JSX.Element {
  const pieces = splitAtMatches(text, terms);
  return (
    <>{pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}</>
  );
}

interface Props {
  row: Found;
  terms: RegExp[];
  onDelete: (height: number | undefined) => void;
}

export function Row({ row, terms, onDelete }: Props): JSX.Element {
  const { id, keys, lastAt, passages = [] } = row;
  const title = useTitle(row);
  const [isRenaming, setRenaming] = useState(false);
  const box = useRef<HTMLDivElement>(null);

  function endRenaming(): void {
    setRenaming(false);
    requestAnimationFrame(() => box.current?.querySelector('button')?.focus());
  }

  if (isRenaming) return <Rename id={id} title={title} onClose={endRenaming} />;
  const quoted = passages.filter(({ text }) => text !== title);
  return (
    <div ref={box} className="conversation">
      <div className="words">
        <a className="title" dir="auto" href={chatAddress(id, passages[0]?.sentAt)}>
          <Marked text={title} terms={terms} />
        </a>
        {quoted.map(({ kind, text, sentAt }, index) => (
          <a key={index} className="excerpt" dir="auto" href={chatAddress(id, sentAt)}>
            {kind === 'reply' && <span className="small">Reply: </span>}
            <Marked text={excerptOf(text, terms)} terms={terms} />
          </a>
        ))}
        <p className="small">
          {`${whenName(passages[0]?.sentAt ?? lastAt, terms.length === 0)} · ${counted(keys.length, 'message')}`}
        </p>
      </div>
      <IconButton
        icon="edit"
        label={`Rename ${title}`}
        title="Rename"
        onClick={() => {
          setRenaming(true);
        }}
      />
      <IconButton
        icon="bin"
        label={`Delete ${title}`}
        title="Delete"
        onClick={() => {
          onDelete(box.current?.getBoundingClientRect().height);
        }}
      />
    </div>
  );
}
