/** One turn: the person's message, its feeling, and the reply. The last message can be edited. */
import { lazy, memo, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { edit, repliesStore } from '../replies';
import type { Turn } from '../../storage/records';
import { Part } from '../../ui/Boundary';
import { IconButton } from '../../ui/IconButton';
import { IS_WIDGET } from '../../widget/embedding';
import { CopyButton } from './CopyButton';
import { FeelingChip } from './FeelingChip';
import { focusMessageBox } from '../../ui/focus';
import { MessageForm } from './MessageForm';
import { ReplyView, type TurnProps } from './ReplyView';

const Keep = lazy(() => import('../../notes/Keep'));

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

interface Props extends TurnProps {
  /** Whether a link or a search led to this turn. */
  isFound: boolean;
}

export const TurnView = memo(function TurnView({ isFound, ...props }: Props): JSX.Element {
  const { turn, isLast } = props;
  const [isEditing, setEditing] = useState(false);
  const isWriting = useStore(repliesStore, ({ writing }) => writing?.turn === turn.id);
  return (
    // A tap gives it the focus, which shows its buttons where there is no pointer to hover.
    <div className="turn" tabIndex={-1} data-found={isFound || undefined}>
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
          <Part>{!isEditing && !IS_WIDGET && <Keep turn={turn} isLast={isLast} />}</Part>
          {!isEditing && <CopyButton text={turn.content} label="Copy your words" />}
          {isLast && !isEditing && !isWriting && (
            <IconButton
              icon="edit"
              label="Edit"
              onClick={() => {
                setEditing(true);
              }}
            />
          )}
          {turn.feelings && <FeelingChip turn={turn} feelings={turn.feelings} />}
        </div>
      </div>
      <ReplyView {...props} />
    </div>
  );
});
