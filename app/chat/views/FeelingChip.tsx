/** The feeling that was read in a message. It opens to the likeliest three, and to a correction. */
import { lazy, useState, type JSX } from 'react';
import { familyOf } from '../../../common/families';
import type { Feelings } from '../../../common/labels';
import type { Turn } from '../../storage/records';
import { Part } from '../../ui/Boundary';
import { Icon } from '../../ui/Icon';
import { shownFeelings } from './shown-feelings';

const Guesses = lazy(() => import('./Guesses'));

export function FeelingChip({ turn, feelings }: { turn: Turn; feelings: Feelings }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const shown = turn.corrected ?? shownFeelings(feelings);
  return (
    <details
      className="feeling"
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      {shown.length > 0 ? (
        <summary>
          {shown.map((feeling) => (
            <span key={feeling} className="dot" data-family={familyOf(feeling)} />
          ))}
          <span>{`${turn.corrected ? 'You feel' : 'Sounds'} ${shown.join(' and ')}`}</span>
        </summary>
      ) : (
        <summary className="on-demand" aria-label="Add a feeling" title="Add a feeling">
          <Icon name="heart" />
        </summary>
      )}
      <Part name="The feelings">{isOpen && <Guesses turn={turn} feelings={feelings} />}</Part>
    </details>
  );
}
