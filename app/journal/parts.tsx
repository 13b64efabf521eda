/** The small parts that the journal's views share. */
import type { JSX, ReactNode } from 'react';
import { familyOf, type Word } from '../../common/families';
import { counted } from '../conversations/listing';
import { IconButton } from '../ui/IconButton';
import type { Share } from './entries';

export const dayAddress = (day: string): string => `#journal/day/${day}`;
export const capitalised = (text: string): string => text.replace(/^./u, (it) => it.toUpperCase());

const lists = new Intl.ListFormat('en-GB');
export const listed = (items: string[]): string => lists.format(items);

interface PagerProps {
  title: string;
  /** Each is absent where there is nothing to go to. */
  onEarlier: (() => void) | undefined;
  onLater: (() => void) | undefined;
}

/** A button that is disabled while it has the focus would lose it, so these only say that they are. */
export function Pager({ title, onEarlier, onLater }: PagerProps): JSX.Element {
  return (
    <div className="pager">
      <h3 aria-live="polite">{title}</h3>
      <IconButton icon="back" label="Earlier" aria-disabled={!onEarlier} onClick={onEarlier} />
      <IconButton icon="next" label="Later" aria-disabled={!onLater} onClick={onLater} />
    </div>
  );
}

export const inDays = (count: number): string => counted(count, 'day');

interface MixProps {
  shares: Share[];
  say?: (amount: number) => string;
}

/** The families as one bar, with the key to every colour on the screen. */
export function Mix({ shares, say = inDays }: MixProps): JSX.Element {
  return (
    <div className="mix">
      <div className="bar" aria-hidden>
        {shares.map(({ family, amount }) => (
          <span key={family} data-family={family} style={{ flexGrow: 100 * amount }} />
        ))}
      </div>
      <ul className="legend">
        {shares.map(({ family, amount }) => (
          <li key={family}>
            <span className="dot" data-family={family} />
            <b>{family}</b> <span>{say(amount)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Felt({ word, children }: { word: Word; children?: ReactNode }): JSX.Element {
  return (
    <span className="felt">
      <span className="dot" data-family={familyOf(word)} />
      <span dir="auto">{children ?? word}</span>
    </span>
  );
}
