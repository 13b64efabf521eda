/** Sets the chat going, in the app or in the widget. The models are started apart. */
import { secretStore } from '../storage/connection';
import { followConversation } from '../help/country';
import { onNews } from '../storage/tabs';
import { saveHeld } from '../storage/transcripts';
import { catchUp, conversationStore, resumeConversation, type IsOver } from './conversation';
import { startCovering } from './cover';
import { startDrafting } from './draft';
import { client } from './models';
import { messagesOf } from './messages';
import { followChoiceOfPaper } from './paper';
import { followOtherTabs } from './remote';
import { startReplying } from './replies';
import { startRestoring } from './hand-back';

export function startChat(isOver?: IsOver): Promise<void> {
  secretStore.subscribe(({ secret }) => {
    client.setMemorySecret(secret);
  });
  startCovering();
  startDrafting();
  startReplying();
  // It only saves time, so the first screen does not wait for it.
  import('./read-ahead').then(({ startReadingAhead }) => {
    startReadingAhead();
  }, console.warn);
  startRestoring();
  conversationStore.subscribe(({ turns }, before) => {
    if (turns !== before.turns) followConversation(turns.flatMap(messagesOf));
  });
  followOtherTabs();
  followChoiceOfPaper();
  onNews((news) => {
    const { id } = conversationStore.getState();
    if (news.type === 'changed' && (news.conversation ?? id) === id) catchUp();
  });
  document.addEventListener('visibilitychange', () => void saveHeld());
  return resumeConversation(isOver);
}
