/** The chat's text box, with send and stop. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { ThingsToDoOpener } from '../../activities/Opener';
import { focusMessageBox } from '../../ui/focus';
import { IconButton } from '../../ui/IconButton';
import { draftStore, sendDraft, setDraft } from '../draft';
import { repliesStore, stopReply } from '../replies';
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
      <ThingsToDoOpener />
      {isWriting && (
        <IconButton
          icon="stop"
          label="Stop"
          className="outlined"
          onClick={() => {
            stopReply();
            focusMessageBox();
          }}
        />
      )}
      <IconButton type="submit" icon="send" label="Send" className="solid" />
    </MessageForm>
  );
}
