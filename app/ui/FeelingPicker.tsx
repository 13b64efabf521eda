/** Words for feelings. They are buttons, so moving among them by keyboard chooses none. */
import type { JSX, MouseEvent } from 'react';
import { FAMILIES, FAMILY_WORDS, familyOf, type Word } from '../../common/families';
import './feeling-picker.css';

interface Props {
  chosen: Word[];
  onChoose: (word: Word, event: MouseEvent) => void;
}

export function WordButtons(props: Props & { words: readonly Word[] }): JSX.Element[] {
  const { words, chosen, onChoose } = props;
  return words.map((word) => (
    <button
      key={word}
      type="button"
      className="word"
      data-family={familyOf(word)}
      aria-pressed={chosen.includes(word)}
      onClick={(event) => {
        onChoose(word, event);
      }}
    >
      {word}
    </button>
  ));
}

/** Every word, by family. */
export function FeelingPicker(props: Props): JSX.Element {
  return (
    <div className="feeling-picker wide">
      {FAMILIES.map((family) => (
        <div key={family} role="group" aria-label={family}>
          <span className="small" aria-hidden>
            {family}
          </span>
          <p className="actions">
            <WordButtons words={FAMILY_WORDS[family]} {...props} />
          </p>
        </div>
      ))}
    </div>
  );
}
