/** Listing conversations and opening one, for the screens that do. */
import { useEffect, useState, type JSX, type ReactNode } from 'react';
import { chatAddress } from '../shell/address';
import { navigate } from '../shell/route';
import { loadTitle, type Listed } from '../storage/library';
import { watchChanges } from '../storage/tabs';
import { useViewState } from '../ui/view-state';

const PAGE = 30;

/** Opens a conversation: at its end, or at the message that was sent at `sentAt`. */
export function visit(conversation: string, sentAt?: number): void {
  navigate(chatAddress(conversation, sentAt));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A row that is drawn again shows its title at once, and so has its height. */
const lastTitles = new Map<string, string>();

export function useTitle({ id, keys }: Pick<Listed, 'id' | 'keys'>): string {
  const [title, setTitle] = useState(lastTitles.get(id) ?? '…');
  useEffect(() => {
    let latest = 0;
    function load(): void {
      const own = ++latest;
      void loadTitle({ id, keys }).then((loaded) => {
        if (own !== latest) return;
        lastTitles.set(id, loaded);
        setTitle(loaded);
      });
    }
    load();
    const stop = watchChanges(id, load);
    return () => {
      latest++;
      stop();
    };
  }, [id, keys]);
  return title;
}

interface PagedProps<Item> {
  /** Back restores the rows that were shown under this name. */
  name?: string;
  /** How many rows it starts with. */
  first?: number;
  items: Item[];
  row: (item: Item, index: number) => ReactNode;
}

/** A list that draws a page of its items at a time. */
export function Paged<Item>({
  name = '',
  first = PAGE,
  items,
  row,
}: PagedProps<Item>): JSX.Element {
  const [count, setCount] = useViewState(`rows:${name}`, first);
  return (
    <>
      <ul className="rows">{items.slice(0, count).map(row)}</ul>
      {items.length > count && (
        <button
          className="outlined"
          onClick={() => {
            setCount(count + PAGE);
          }}
        >
          Show more
        </button>
      )}
    </>
  );
}
