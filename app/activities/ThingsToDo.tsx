/** The list of things to do, and of the ways to be answered. Each sends its words as a message. */
import type { JSX, MouseEvent } from 'react';
import { useStore } from 'zustand';
import { startWords, THINGS_TO_DO } from '../../companion/script';
import { conversationStore } from '../chat/conversation';
import { send } from '../chat/replies';
import { BRAND_NAME } from '../ui/Brand';
import { closeDialog } from '../ui/Dialog';
import { focusMessageBox } from '../ui/focus';
import './activities.css';

function choose(words: string, event: MouseEvent): void {
  // A second tap may land before the dialog has gone.
  if (!event.currentTarget.closest('dialog')?.open) return;
  closeDialog(event);
  // After a tap, the focus would bring up a phone's keyboard.
  if (event.detail === 0) focusMessageBox();
  void send(words);
}

function Wishes(): JSX.Element {
  const wishes = useStore(
    conversationStore,
    ({ turns }) => turns.findLast(({ reply }) => reply?.wishes)?.reply?.wishes,
  );
  const held = wishes?.mode && { listen: 'just-listen', think: 'help-think' }[wishes.mode];
  const names = ['just-listen', 'help-think', wishes?.noQuestions ? 'questions' : 'no-questions'];
  return (
    <div
      className="wishes"
      role="group"
      aria-label={`How ${BRAND_NAME} answers in this conversation`}
    >
      {startWords(names).map((words, index) => (
        <button
          key={words}
          className="outlined"
          aria-current={names[index] === held || undefined}
          onClick={(event) => {
            choose(words, event);
          }}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

export default function ThingsToDo(): JSX.Element {
  return (
    <>
      <div className="menu things-to-do">
        {THINGS_TO_DO.map(({ name, title, about, start }) => (
          <button
            key={name}
            className="quiet"
            onClick={(event) => {
              choose(start, event);
            }}
          >
            <span>
              <span>{title}</span> <span className="small">{about}</span>
            </span>
          </button>
        ))}
      </div>
      <Wishes />
    </>
  );
}
