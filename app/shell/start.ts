/** Sets the app going. */
import { conversationStore } from '../chat/conversation';
import { startModels } from '../chat/models';
import { repliesStore } from '../chat/replies';
import { startChat } from '../chat/start';
import { eraseHere, eraseStore } from './erase';
import { startLocking } from '../lock/locking';
import { startRouting } from './route';
import { askToPersist } from '../storage/persistence';
import { onNews } from '../storage/tabs';
import { hasUnsaved } from '../storage/transcripts';
import { followRecent } from '../conversations/recent-list';
import { startAppearance } from '../settings/appearance';
import { followNotes } from '../notes/known';
import { greetOnReturn, isOver } from '../chat/greeting';
import { fitAboveKeyboard, watchTyping } from './viewport';

/** Some browsers put the question to the person, so it waits until there is something to keep. */
function persistAfterAReply(): void {
  const stop = repliesStore.subscribe(({ lastReply }) => {
    if (!lastReply || conversationStore.getState().isPrivate) return;
    stop();
    void askToPersist();
  });
}

export function start(): void {
  startLocking();
  startAppearance();
  followNotes();
  followRecent();
  fitAboveKeyboard();
  watchTyping();
  persistAfterAReply();
  onNews(({ type }) => {
    if (type === 'erased') void eraseHere();
  });
  addEventListener('beforeunload', (event) => {
    if (hasUnsaved() && eraseStore.getState().phase === 'in-use') event.preventDefault();
  });
  void startChat(isOver);
  greetOnReturn();
  startRouting();
  // The first screen does without it, and so does a visit that can't fetch it.
  import('../chat/large').then(({ startOfferingLarge }) => {
    startOfferingLarge();
  }, console.warn);
  void startModels();
}
