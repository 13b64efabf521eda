/** The answers that can be tapped. A tap sends its words, just as typing them would. */
import { useEffect, useState, type JSX } from 'react';
import '../../help/help.css';
import { focusMessageBox } from '../../ui/focus';
import { send } from '../replies';

/** A written reply can come between the two halves of a double tap, which must not answer it too. */
const DOUBLE_TAP_MS = 700;
let tappedAt = -Infinity;

const heldFor = (): number => tappedAt + DOUBLE_TAP_MS - performance.now();

function tap(words: string, isByKeyboard: boolean): void {
  if (heldFor() > 0) return;
  tappedAt = performance.now();
  // After a tap, the focus would bring up a phone's keyboard.
  if (isByKeyboard) focusMessageBox();
  void send(words);
}

export function Choices({ choices }: { choices: string[] }): JSX.Element {
  const [isHeld, setHeld] = useState(() => heldFor() > 0);
  useEffect(() => {
    const timer = setTimeout(() => {
      setHeld(false);
    }, heldFor() + 1);
    return () => {
      clearTimeout(timer);
    };
  }, []);
  return (
    <div className="choices" role="group" aria-label="Answers">
      {choices.map((words) => (
        <button
          key={words}
          className="outlined"
          disabled={isHeld}
          onClick={({ detail: clicks }) => {
            tap(words, clicks === 0);
          }}
        >
          {words}
        </button>
      ))}
    </div>
  );
}
