/** Listing conversations and opening one, for the screens that do. */
import { useCallback, useState, type JSX, type ReactNode } from 'react';
import { openConversation } from '../chat/conversation';
import { mayLeave } from '../chat/forgetting';
import { goToChat } from '../shell/route';
import { loadTitle, type Listed } from '../storage/library';
import { useLoaded } from '../ui/use-loaded';

const PAGE = 30;

export function visit(conversation: string): void {
  if (mayLeave()) void openConversation(conversation).then(goToChat);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function useTitle(listed: Listed): string {
  const load = useCallback(() => loadTitle(listed), [listed]);
  return useLoaded(load) ?? '…';
}

/** A list that draws a page of its items at a time. */
export function Paged<Item>({
  items,
  row,
}: {
  items: Item[];
  row: (item: Item) => ReactNode;
}): JSX.Element {
  const [count, setCount] = useState(PAGE);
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
