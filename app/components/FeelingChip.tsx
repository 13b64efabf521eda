/** The feeling that was read in a message, which opens to the likeliest three. */
import type { JSX } from 'react';
import { GROUP_NAMES, groupOf, ranked, type Feeling, type Feelings } from '../../models/labels';

function Dot({ feeling }: { feeling: Feeling }): JSX.Element {
  const group = groupOf(feeling);
  return <span className="dot" data-group={group} title={GROUP_NAMES[group]} aria-hidden />;
}

export function FeelingChip({ feelings }: { feelings: Feelings }): JSX.Element {
  const order = ranked(feelings);
  return (
    <details className="feeling">
      <summary>
        <Dot feeling={order[0]} />
        Sounds {order[0]}
      </summary>
      <div className="guesses">
        <ul>
          {order.slice(0, 3).map((feeling) => (
            <li key={feeling}>
              <Dot feeling={feeling} />
              {feeling}
              <span className="share">{Math.round(100 * feelings[feeling])}%</span>
            </li>
          ))}
        </ul>
        <p>Only a guess. You know best.</p>
      </div>
    </details>
  );
}
