/** One entry in a list: when it was, the feeling, and the person's words, which lead to where they stand. */
import type { JSX } from 'react';
import { chatAddress } from '../shell/address';
import { shortened } from '../storage/library';
import { dayName } from './dates';
import type { Entry } from './entries';
import { dayAddress, Felt } from './parts';

const QUOTED_CHARACTERS = 220;

export function Feelings({ entry }: { entry: Entry }): JSX.Element[] {
  const { words, isGuess, checkIn } = entry;
  return words
    .filter((word) => !isGuess || word !== 'neutral')
    .map((word, index) => (
      <Felt key={word} word={word}>
        {isGuess && index === 0 ? `sounded ${word}` : (checkIn?.moodName ?? word)}
      </Felt>
    ));
}

export function EntryRow({
  entry,
  remark,
}: {
  entry: Entry;
  remark?: string | undefined;
}): JSX.Element {
  const { day, text, isListable, turn, checkIn } = entry;
  return (
    <li>
      <a
        className="entry"
        href={turn ? chatAddress(turn.conversation, turn.sentAt) : dayAddress(day)}
      >
        <span className="about">
          <span>{dayName(day)}</span> <Feelings entry={entry} /> {remark && <em>{remark}</em>}
        </span>{' '}
        {text && isListable && (
          <span className="quote" dir="auto">
            {shortened(text, QUOTED_CHARACTERS)}
          </span>
        )}{' '}
        {checkIn?.activities && (
          <span className="small" dir="auto">
            {checkIn.activities.join(' · ')}
          </span>
        )}
      </a>
    </li>
  );
}
