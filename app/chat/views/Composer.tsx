/** The chat's text box, with send and stop. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { draftStore, sendDraft, setDraft } from '../draft';
import { repliesStore, stopReply } from '../replies';
import { focusMessageBox } from '../../ui/focus';
import { MessageForm } from './MessageForm';

export function Composer(): JSX.Element {
  const { text } = useStore(draftStore);
  const isWriting = useStore(repliesStore, ({ writing }) => writing !== undefined);
  return (
    <MessageForm
      className="composer"
      label="Message"
      text={text}
      onChange={setDraft}
      onSubmit={() => void sendDraft()}
    >
      {isWriting && (
        <button
          type="button"
          className="quiet"
          onClick={() => {
            stopReply();
            focusMessageBox();
          }}
        >
          Stop
        </button>
      )}
      <button className="solid">Send</button>
    </MessageForm>
  );
}
