/** The likeliest three feelings of a message, and all the others. A tap on one is a correction. */
import type { JSX } from 'react';
import { familyOf, type Word } from '../../../common/families';
import { ranked, type Feelings } from '../../../common/labels';
import type { Turn } from '../../storage/records';
import { closeDialog, Dialog } from '../../ui/Dialog';
import { FeelingPicker } from '../../ui/FeelingPicker';
import { correct } from '../replies';

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export default function Guesses({
  turn,
  feelings,
}: {
  turn: Turn;
  feelings: Feelings;
}): JSX.Element {
  const chosen = turn.corrected ?? [];
  const shares: Partial<Record<Word, number>> = feelings;
  const listed = new Set([...ranked(feelings).slice(0, 3), ...chosen]);

  function toggle(feeling: Word): void {
    const others = chosen.filter((other) => other !== feeling);
    void correct(turn, chosen.includes(feeling) ? others : [...others, feeling].slice(-2));
  }

  return (
    <div ref={reveal} className="guesses">
      <p>Only a guess. Tap one or two to put it right.</p>
      {[...listed].map((feeling) => (
        <button
          key={feeling}
          className="quiet"
          data-family={familyOf(feeling)}
          aria-pressed={chosen.includes(feeling)}
          onClick={() => {
            toggle(feeling);
          }}
        >
          <span className="dot" />
          {feeling}
          {shares[feeling] !== undefined && (
            <span className="share">{`${Math.round(100 * shares[feeling])}%`}</span>
          )}
        </button>
      ))}
      <Dialog label="Another feeling" title="How do you feel?" className="outlined">
        <FeelingPicker
          chosen={chosen}
          onChoose={(feeling, event) => {
            closeDialog(event);
            toggle(feeling);
          }}
        />
      </Dialog>
    </div>
  );
}
