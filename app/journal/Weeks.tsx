/** Each week's mix of feelings, as a bar and in words. A part opens the conversation with most of it. */
import type { JSX } from 'react';
import { GROUP_NAMES } from '../../common/labels';
import { dayName, weekOf, weeksOf } from './dates';
import { mixOf } from './moods';
import type { Turn } from '../storage/records';
import { visit } from '../conversations/listing';

export function Weeks({ month, turns }: { month: number; turns: Turn[] }): JSX.Element {
  const starts = turns.map(({ sentAt }) => weekOf(sentAt));
  const weeks = weeksOf(month)
    .map(([week = 0]) => ({ week, mix: mixOf(turns.filter((_, index) => starts[index] === week)) }))
    .filter(({ mix }) => mix.length > 0);
  return (
    <ul className="rows">
      {weeks.map(({ week, mix }) => (
        <li key={week}>
          <p>From {dayName(week)}</p>
          <div className="bar" aria-hidden>
            {mix.map(({ group, share, conversation }) => (
              <span
                key={group}
                data-group={group}
                title={GROUP_NAMES[group]}
                style={{ flexGrow: share }}
                onClick={() => {
                  visit(conversation);
                }}
              />
            ))}
          </div>
          <p className="legend">
            {mix.map(({ group, share, conversation }) => (
              <button
                key={group}
                className="link"
                onClick={() => {
                  visit(conversation);
                }}
              >
                <span className="dot" data-group={group} /> {GROUP_NAMES[group]}{' '}
                {Math.round(100 * share)}%
              </button>
            ))}
          </p>
        </li>
      ))}
    </ul>
  );
}
