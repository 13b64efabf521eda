/** One turn: the person's message, its feeling, and the reply. The last message can be edited. */
import { memo, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { edit, repliesStore } from '../replies';
import type { Turn } from '../../storage/records';
import { FeelingChip } from './FeelingChip';
import { focusMessageBox } from '../../ui/focus';
import { MessageForm } from './MessageForm';
import { ReplyView, type TurnProps } from './ReplyView';

function Editor({ turn, onClose }: { turn: Turn; onClose: () => void }): JSX.Element {
  const [original] = useState(turn);
  const [text, setText] = useState(turn.content);
  function close(): void {
    onClose();
    focusMessageBox();
  }
  return (
    <MessageForm
      className="editor"
      label="Your edit"
      text={text}
      onChange={setText}
      onCancel={close}
      onSubmit={() => void edit(original, text.trim()).then(close)}
    >
      <button type="button" className="quiet" onClick={close}>
        Cancel
      </button>
      <button className="solid">Resend</button>
    </MessageForm>
  );
}

export const TurnView = memo(function TurnView({ turn, isLast }: TurnProps): JSX.Element {
  const [isEditing, setEditing] = useState(false);
  const isWriting = useStore(repliesStore, ({ writing }) => writing?.turn === turn.id);
  return (
    <div className="turn">
      <div className="own" aria-live="off">
        {isEditing ? (
          <Editor
            turn={turn}
            onClose={() => {
              setEditing(false);
            }}
          />
        ) : (
          <p className="said" data-role="user" dir="auto">
            {turn.content}
          </p>
        )}
        <div className="reading">
          {isLast && !isEditing && !isWriting && (
            <button
              className="link"
              onClick={() => {
                setEditing(true);
              }}
            >
              Edit
            </button>
          )}
          {turn.feelings && <FeelingChip turn={turn} feelings={turn.feelings} />}
        </div>
      </div>
      <ReplyView turn={turn} isLast={isLast} />
    </div>
  );
});
