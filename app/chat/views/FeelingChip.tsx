/** The feeling that was read in a message. It opens to the likeliest three, and to a correction. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import {
  GROUP_NAMES,
  groupOf,
  GROUPS,
  mainFeelings,
  ranked,
  type Feeling,
  type Feelings,
  type Group,
} from '../../../common/labels';
import { correct, repliesStore } from '../replies';
import type { Turn } from '../../storage/records';

function Dot({ feeling }: { feeling: Feeling }): JSX.Element {
  const group = groupOf(feeling);
  return <span className="dot" data-group={group} title={GROUP_NAMES[group]} aria-hidden />;
}

function OtherFeelings({ onChoose }: { onChoose: (feeling: Feeling) => void }): JSX.Element {
  return (
    <select
      aria-label="Another feeling"
      value=""
      onChange={(event) => {
        onChoose(event.target.value as Feeling);
      }}
    >
      <option value="" disabled>
        Another feeling…
      </option>
      {Object.entries(GROUPS).map(([group, members]) => (
        <optgroup key={group} label={GROUP_NAMES[group as Group]}>
          {members.map((feeling) => (
            <option key={feeling}>{feeling}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

export function FeelingChip({ turn, feelings }: { turn: Turn; feelings: Feelings }): JSX.Element {
  const isBusy = useStore(repliesStore, ({ writing }) => writing?.turn === turn.id);
  const chosen = turn.corrected ?? [];
  const shown = turn.corrected ?? mainFeelings(feelings);
  const listed = new Set([...ranked(feelings).slice(0, 3), ...chosen]);

  function toggle(feeling: Feeling): void {
    const others = chosen.filter((other) => other !== feeling);
    void correct(turn, chosen.includes(feeling) ? others : [...others, feeling].slice(-2));
  }

  return (
    <details className="feeling">
      <summary>
        {shown.map((feeling) => (
          <Dot key={feeling} feeling={feeling} />
        ))}
        {turn.corrected ? 'You feel' : 'Sounds'} {shown.join(' and ')}
      </summary>
      <div className="guesses" aria-busy={isBusy}>
        <p>Only a guess. Tap one or two to put it right.</p>
        {[...listed].map((feeling) => (
          <button
            key={feeling}
            className="quiet"
            aria-pressed={chosen.includes(feeling)}
            onClick={() => {
              toggle(feeling);
            }}
          >
            <Dot feeling={feeling} />
            {feeling}
            <span className="share">{Math.round(100 * feelings[feeling])}%</span>
          </button>
        ))}
        <OtherFeelings onChoose={toggle} />
      </div>
    </details>
  );
}
