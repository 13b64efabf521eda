/** Sets everything going, in the order in which the parts need each other. */
import { conversationStore, refresh, resumeConversation } from './chat/conversation';
import { startCovering } from './chat/cover';
import { startDrafting } from './chat/draft';
import { startModels } from './chat/models';
import { followOtherTabs } from './chat/remote';
import { repliesStore, startReplying } from './chat/replies';
import { eraseHere, eraseStore } from './erase';
import { startRouting } from './route';
import { askToPersist } from './storage/persistence';
import { onNews } from './storage/tabs';
import { hasUnsaved, saveHeld } from './storage/transcripts';
import { startOffline } from './offline/updates';
import { fitAboveKeyboard } from './viewport';

/** Some browsers put the question to the person, so it waits until there is something to keep. */
function persistAfterAReply(): void {
  const stop = repliesStore.subscribe(({ lastReply }) => {
    if (!lastReply || conversationStore.getState().isPrivate) return;
    stop();
    void askToPersist();
  });
}

export function start(): void {
  startRouting();
  startCovering();
  startDrafting();
  startReplying();
  followOtherTabs();
  fitAboveKeyboard();
  persistAfterAReply();
  onNews((news) => {
    const { id } = conversationStore.getState();
    if (news.type === 'erased') void eraseHere();
    else if ((news.conversation ?? id) === id) void refresh();
  });
  document.addEventListener('visibilitychange', () => void saveHeld());
  addEventListener('beforeunload', (event) => {
    if (hasUnsaved() && eraseStore.getState().phase === 'in-use') event.preventDefault();
  });
  void resumeConversation();
  void startModels();
  // Private modes may have no service workers. Attune then needs the network to open.
  if (import.meta.env.PROD) startOffline().catch(() => undefined);
}
