/** Every stored conversation: search, open, rename, and delete with undo. */
import { useCallback, useEffect, useRef, useState, type JSX } from 'react';
import { deleteConversation } from '../chat/forgetting';
import { focusOnMount } from '../ui/focus';
import { momentName } from '../journal/dates';
import { listConversations, search, type Listed } from '../storage/library';
import { MAX_TITLE_CHARACTERS } from '../storage/records';
import { saveTitle } from '../storage/transcripts';
import { counted, Paged, useTitle, visit } from './listing';
import { useLoaded } from '../ui/use-loaded';

/** A search reads every message, so it waits for a pause in the typing. */
const PAUSE_MS = 200;

interface Deleted {
  id: string;
  title: string;
  /** Absent if storage would not let go of it. */
  undo: (() => Promise<void>) | undefined;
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
      className="actions"
      onSubmit={(event) => {
        event.preventDefault();
        void saveTitle(id, text.trim()).then(onClose);
      }}
      onKeyDown={({ key }) => {
        if (key === 'Escape') onClose();
      }}
    >
      <input
        autoComplete="off"
        ref={focusOnMount}
        aria-label="Title"
        dir="auto"
        maxLength={MAX_TITLE_CHARACTERS}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
        }}
      />
      <button className="solid">Save</button>
    </form>
  );
}

function Row({
  listed,
  onDelete,
}: {
  listed: Listed;
  onDelete: (deleted: Deleted) => void;
}): JSX.Element {
  const { id, keys, lastAt, excerpt } = listed;
  const title = useTitle(listed);
  const [isRenaming, setRenaming] = useState(false);
  const renameButton = useRef<HTMLButtonElement>(null);
  function endRenaming(): void {
    setRenaming(false);
    renameButton.current?.focus();
  }
  return (
    <li>
      {isRenaming ? (
        <Rename id={id} title={title} onClose={endRenaming} />
      ) : (
        <button
          className="title"
          dir="auto"
          onClick={() => {
            visit(id);
          }}
        >
          {title}
        </button>
      )}
      {excerpt && excerpt !== title && <p dir="auto">{excerpt}</p>}
      <p className="aside">
        <span>
          {momentName(lastAt)} · {counted(keys.length, 'message')}
        </span>
        <button
          ref={renameButton}
          className="link"
          aria-label={`Rename ${title}`}
          onClick={() => {
            setRenaming(!isRenaming);
          }}
        >
          Rename
        </button>
        <button
          className="link"
          aria-label={`Delete ${title}`}
          onClick={() =>
            void deleteConversation(id).then((undo) => {
              onDelete({ id, title, undo });
            })
          }
        >
          Delete
        </button>
      </p>
    </li>
  );
}

function DeletedNotice({ title, undo, onUndone }: Deleted & { onUndone: () => void }): JSX.Element {
  if (!undo) {
    return (
      <p className="notice problem" role="alert">
        This browser would not delete “{title}”.
      </p>
    );
  }
  return (
    <div className="notice" role="status">
      <p>Deleted “{title}”. You can undo it until you leave this screen.</p>
      <button ref={focusOnMount} className="solid" onClick={() => void undo().then(onUndone)}>
        Undo
      </button>
    </div>
  );
}

export default function Conversations(): JSX.Element {
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState('');
  const [deleted, setDeleted] = useState<Deleted[]>([]);
  const status = useRef<HTMLParagraphElement>(null);
  const found = useLoaded(
    useCallback(() => (query ? search(query) : listConversations()), [query]),
  );
  const without = (id: string) => (all: Deleted[]) => all.filter((each) => each.id !== id);

  useEffect(() => {
    const timer = setTimeout(setQuery, PAUSE_MS, typed.trim());
    return () => {
      clearTimeout(timer);
    };
  }, [typed]);

  return (
    <>
      <input
        autoComplete="off"
        type="search"
        aria-label="Search"
        placeholder="Search"
        dir="auto"
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
        }}
      />
      {deleted.map((each) => (
        <DeletedNotice
          key={each.id}
          {...each}
          onUndone={() => {
            setDeleted(without(each.id));
            status.current?.focus();
          }}
        />
      ))}
      <p ref={status} className="small" role="status" tabIndex={-1}>
        {found?.length === 0 && (query ? 'Nothing has those words.' : 'No conversations yet.')}
        {!!found?.length && counted(found.length, 'conversation')}
      </p>
      <Paged
        items={found ?? []}
        row={(listed) => (
          <Row
            key={listed.id}
            listed={listed}
            onDelete={(each) => {
              setDeleted((all) => [...without(each.id)(all), each]);
            }}
          />
        )}
      />
    </>
  );
}
