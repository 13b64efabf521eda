/** Every feeling, by family. They are buttons, so moving among them by keyboard chooses none. */
import type { JSX, MouseEvent } from 'react';
import { GROUP_NAMES, GROUPS, type Feeling, type Group } from '../../common/labels';
import './feeling-picker.css';

interface Props {
  chosen: Feeling[];
  onChoose: (feeling: Feeling, event: MouseEvent) => void;
}

export function FeelingPicker({ chosen, onChoose }: Props): JSX.Element {
  return (
    <div className="feeling-picker wide">
      {(Object.keys(GROUPS) as Group[]).map((group) => (
        <div key={group} role="group" aria-label={GROUP_NAMES[group]} data-group={group}>
          <span className="small" aria-hidden>
            {GROUP_NAMES[group]}
          </span>
          <p className="actions">
            {GROUPS[group].map((feeling) => (
              <button
                key={feeling}
                aria-pressed={chosen.includes(feeling)}
                onClick={(event) => {
                  onChoose(feeling, event);
                }}
              >
                {feeling}
              </button>
            ))}
          </p>
        </div>
      ))}
    </div>
  );
}
