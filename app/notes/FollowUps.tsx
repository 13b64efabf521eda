/** Asks, once, about the notes whose day has come. The question stays until the next message. */
import { useEffect, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { wording } from '../../companion/speak';
import { conversationStore, type ConversationState } from '../chat/conversation';
import { focusMessageBox } from '../ui/focus';
import { IconButton } from '../ui/IconButton';
import { isDue } from './days';
import { markAsked } from './editing';
import { dayName, notesStore } from './known';
import { hasMetProtocol, useLastConversation } from './last-conversation';
import './notes.css';
import type { Note } from './stored';

/** The notes that are being asked about, and the point in the conversation at which they were. */
const askingStore = createStore(() => ({ ids: [] as string[], point: '' }));

const pointOf = ({ id, turns }: ConversationState): string =>
  `${id ?? ''} ${turns.at(-1)?.id ?? ''}`;

/** A question that nobody is there to see has not been asked. */
function askWhatIsDue(): void {
  const conversation = conversationStore.getState();
  const due = notesStore.getState().notes?.filter((note) => isDue(note, Date.now())) ?? [];
  if (document.hidden || due.length === 0) return;
  const [point, before] = [pointOf(conversation), askingStore.getState()];
  const ids = [...(before.point === point ? before.ids : []), ...due.map(({ id }) => id)];
  askingStore.setState({ ids, point });
  for (const { id } of due) void markAsked(id);
}

function Question({ note, isDiscreet }: { note: Note; isDiscreet: boolean }): JSX.Element {
  const [isShown, setShown] = useState(false);
  if (isDiscreet && !isShown)
    return (
      <p>
        {wording('follow-up-discreet')}{' '}
        <button
          className="link"
          onClick={() => {
            setShown(true);
            focusMessageBox();
          }}
        >
          Show my note
        </button>
      </p>
    );
  return (
    <div>
      <p className="small">{wording('follow-up', { day: dayName(note.at) })}</p>
      <blockquote dir="auto">{`“${note.text}”`}</blockquote>
      <p>{wording('follow-up-question')}</p>
    </div>
  );
}

export default function FollowUps(): JSX.Element | null {
  const conversation = useStore(conversationStore);
  const { notes } = useStore(notesStore);
  const { ids, point } = useStore(askingStore);
  const last = useLastConversation();
  const { id, isPrivate, turns } = conversation;
  // Nothing else is raised while the protocol has the conversation.
  const isReady =
    last !== undefined && notes !== undefined && !isPrivate && !turns.at(-1)?.reply?.place;

  useEffect(() => {
    if (!isReady) return;
    askWhatIsDue();
    document.addEventListener('visibilitychange', askWhatIsDue);
    return () => {
      document.removeEventListener('visibilitychange', askWhatIsDue);
    };
  }, [isReady, id]);

  const asked = notes?.filter((note) => ids.includes(note.id)) ?? [];
  if (!isReady || asked.length === 0 || point !== pointOf(conversation)) return null;
  const isDiscreet = hasMetProtocol(turns) || last?.isDiscreet === true;
  return (
    <section className="follow-ups" aria-label="You asked me to ask">
      <div>
        {asked.map((note) => (
          <Question key={note.id} note={note} isDiscreet={isDiscreet || note.isWithheld === true} />
        ))}
      </div>
      <IconButton
        icon="close"
        label="Put this question away"
        onClick={() => {
          askingStore.setState({ ids: [] });
          focusMessageBox();
        }}
      />
    </section>
  );
}
