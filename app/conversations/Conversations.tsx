/** Every stored conversation, by date or by how well it fits a search. */
import { useCallback, useEffect, useRef, useState, type JSX, type MouseEvent } from 'react';
import { useStore } from 'zustand';
import { Icon } from '../ui/Icon';
import { useViewState } from '../ui/view-state';
import { Empty } from '../ui/Rows';
import { useLoaded } from '../ui/use-loaded';
import { daysBetween, formatter } from '../ui/when';
import './conversations.css';
import { deleteWithUndo, deletionsStore, type Deletion } from './deletions';
import { counted, Paged } from './listing';
import { setRecent } from './recent-list';
import { Row } from './Row';
import { bestFirst, search, type Found, type Results } from './search';

/** A search reads every message, so it waits for a pause in the typing. */
const PAUSE_MS = 200;

const monthName = formatter({ month: 'long', year: 'numeric' });

function periodOf({ lastAt }: Found): string {
  const days = Math.max(0, daysBetween(lastAt, Date.now()));
  return ['Today', 'Yesterday'][days] ?? (days < 7 ? 'The past week' : monthName(lastAt));
}

/** What the first tap put in a control's place must not take the second. */
function dropSecondTap(event: MouseEvent): void {
  if (event.detail < 2 || (event.target as Element).closest('input')) return;
  event.preventDefault();
  event.stopPropagation();
}

function Deleted({
  height,
  onUndo,
}: {
  height: number | undefined;
  onUndo: () => void;
}): JSX.Element {
  return (
    <div className="deleted" style={{ height }}>
      <span>Deleted.</span>
      <button className="outlined" onClick={onUndo}>
        Undo
      </button>
    </div>
  );
}

function List({ results }: { results: Results }): JSX.Element {
  const { query, terms, found } = results;
  const deletions = useStore(deletionsStore).filter((each) => !query || each.query === query);
  // A row that has been put back keeps its place until storage has been read again.
  const [restored, setRestored] = useState<{ row: Found; found: Found[] }>();
  const [isRefused, setRefused] = useState(false);
  const list = useRef<HTMLDivElement>(null);

  const absent = deletions.map(({ row }) => (query ? row : { ...row, score: 0 }));
  if (restored?.found === found) absent.push(restored.row);
  const rows = [...new Map([...absent, ...found].map((row) => [row.id, row])).values()].sort(
    bestFirst,
  );

  function focusRow({ id }: Found): void {
    const control = `[data-id="${CSS.escape(id)}"] :is(a, button)`;
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>(control)?.focus({ preventScroll: true }),
    );
  }
  function remove(row: Found, height: number | undefined): void {
    void deleteWithUndo(row, query, height).then((isDeleted) => {
      setRefused(!isDeleted);
    });
    focusRow(row);
  }
  async function putBack({ row, undo }: Deletion): Promise<void> {
    setRestored({ row, found });
    await undo();
    focusRow(row);
  }

  function draw(row: Found, index: number): JSX.Element {
    const deletion = deletions.find((each) => each.row.id === row.id);
    const before = rows[index - 1];
    const startsPeriod = !query && (!before || periodOf(before) !== periodOf(row));
    return (
      <li key={row.id} data-id={row.id}>
        {startsPeriod && <h3>{periodOf(row)}</h3>}
        {deletion ? (
          <Deleted height={deletion.height} onUndo={() => void putBack(deletion)} />
        ) : (
          <Row
            row={row}
            terms={terms}
            onDelete={(height) => {
              remove(row, height);
            }}
          />
        )}
      </li>
    );
  }

  return (
    <div ref={list} className="conversations" onClickCapture={dropSecondTap}>
      {isRefused && (
        <p className="notice problem" role="alert">
          This browser would not delete that conversation.
        </p>
      )}
      <p className={query && rows.length > 0 ? 'small' : 'unseen'} role="status">
        {counted(found.length, 'conversation')}
      </p>
      <Paged key={query} name={query} items={rows} row={draw} />
      {rows.length === 0 && query && (
        <Empty icon="search" title="Nothing has those words">
          <p>Try fewer of them, or just the start of one.</p>
        </Empty>
      )}
      {rows.length === 0 && !query && (
        <Empty icon="conversations" title="No conversations yet">
          <p>When you have talked, you can find it again here.</p>
          <a className="solid" href="#">
            Start talking
          </a>
        </Empty>
      )}
    </div>
  );
}

export default function Conversations(): JSX.Element {
  const [typed, setTyped] = useViewState('search', '');
  const [query, setQuery] = useState(typed.trim());
  const results = useLoaded(useCallback(() => search(query), [query]));

  useEffect(() => {
    const timer = setTimeout(setQuery, PAUSE_MS, typed.trim());
    return () => {
      clearTimeout(timer);
    };
  }, [typed]);
  useEffect(() => {
    if (results?.query === '') setRecent(results.found);
  }, [results]);

  return (
    <>
      <div className="search" role="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search what was said"
          autoComplete="off"
          dir="auto"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
          }}
        />
      </div>
      {results && <List results={results} />}
    </>
  );
}
