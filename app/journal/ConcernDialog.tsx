/** The crisis protocol's answer to a note. An answer to it goes on in the chat, where the protocol runs. */
import type { JSX } from 'react';
import type { Reply } from '../../common/conversation';
import { conversationStore, newConversation } from '../chat/conversation';
import { mayLeave } from '../chat/forgetting';
import { send } from '../chat/replies';
import { ReplyText } from '../chat/views/ReplyText';
import { navigate } from '../shell/route';
import { Modal } from '../ui/Dialog';
import { overlayStore } from '../ui/overlay';

export interface Concern {
  /** The note, or the part of a very long one that was answered. */
  passage: string;
  reply: Reply;
}

/** Gives nothing if the person has gone on by themselves. */
function firstReply(): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const stop = conversationStore.subscribe(({ id, turns }, before) => {
      const hasGoneOn = id !== before.id || turns.length > 1;
      if (!hasGoneOn && !turns[0]?.reply) return;
      stop();
      resolve(hasGoneOn ? undefined : turns[0]?.reply);
    });
  });
}

function close(): void {
  overlayStore.setState({ dialog: null });
}

async function goOn(passage: string, choice?: string): Promise<void> {
  if (!mayLeave()) return;
  close();
  navigate('#');
  await newConversation();
  const [reply] = await Promise.all([firstReply(), send(passage)]);
  if (choice && reply?.choices?.includes(choice)) await send(choice);
}

function ConcernDialog({ passage, reply }: Concern): JSX.Element {
  return (
    <Modal title="About your note" onClose={close}>
      <div className="reply" data-source="safety" data-quiet={reply.place?.isQuiet}>
        <ReplyText {...reply} />
      </div>
      <div className="actions">
        {reply.choices?.map((choice) => (
          <button key={choice} className="outlined" onClick={() => void goOn(passage, choice)}>
            {choice}
          </button>
        ))}
        <button className="solid" onClick={() => void goOn(passage)}>
          Talk about it
        </button>
      </div>
      <p className="small">Your check-in is saved. An answer opens the note in the chat.</p>
    </Modal>
  );
}

export function showConcern(concern: Concern): void {
  overlayStore.setState({ dialog: <ConcernDialog {...concern} /> });
}
