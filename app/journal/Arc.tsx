/** How the feelings moved through one conversation on one day: good ones are drawn high, hard ones low. */
import { Fragment, type JSX } from 'react';
import { familyOf } from '../../common/families';
import { counted, useTitle } from '../conversations/listing';
import { chatAddress } from '../shell/address';
import type { TurnKey } from '../storage/records';
import { clockName } from './dates';
import { levelOfEntry, type Entry } from './entries';
import { Felt } from './parts';

/** Past this many changes, it keeps to the conversation's end. */
const MOST_SHOWN = 12;

/** The messages at which the feeling changes. */
function turningPoints(entries: Entry[]): Entry[] {
  const felt = entries.filter(({ words, isGuess }) => !isGuess || words[0] !== 'neutral');
  return felt.filter(({ words }, index) => words.join() !== felt[index - 1]?.words.join());
}

function Drawing({ arc }: { arc: Entry[] }): JSX.Element {
  const points = arc.map((entry, index) => ({
    family: familyOf(entry.words[0] ?? 'neutral'),
    x: `${4 + (92 * index) / (arc.length - 1)}%`,
    y: `${50 - 18 * levelOfEntry(entry)}%`,
  }));
  return (
    <svg className="arc" style={{ maxWidth: `${4 * arc.length}rem` }} aria-hidden>
      {points.slice(1).map(({ x, y }, index) => (
        <line key={index} x1={points[index]?.x} y1={points[index]?.y} x2={x} y2={y} />
      ))}
      {points.map(({ family, x, y }, index) => (
        <circle key={index} data-family={family} cx={x} cy={y} r={5} />
      ))}
    </svg>
  );
}

interface Props {
  id: string;
  /** Those of the whole conversation, which its title comes from. */
  keys: TurnKey[];
  entries: Entry[];
}

export function Arc({ id, keys, entries }: Props): JSX.Element {
  const title = useTitle({ id, keys });
  const all = turningPoints(entries);
  const arc = all.slice(-MOST_SHOWN);
  const [first] = entries;
  return (
    <li>
      <a className="entry" href={chatAddress(id, first?.turn?.sentAt)}>
        <span className="about">
          {`${clockName(first?.time ?? '00:00')} · ${counted(entries.length, 'message')}`}
        </span>{' '}
        <span className="quote" dir="auto">
          {title}
        </span>{' '}
        {arc.length > 2 && <Drawing arc={arc} />}
        <span className="about">
          {all.length > arc.length && <span>…</span>}
          {arc.map(({ id: key, words }, index) => (
            <Fragment key={key}>
              {index > 0 && <span> then </span>}
              <Felt word={words[0] ?? 'neutral'}>{words.join(' and ')}</Felt>
            </Fragment>
          ))}
        </span>
      </a>
    </li>
  );
}
