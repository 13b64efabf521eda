/** Erases this widget's conversation, and any that it stored before its history was turned off. */
import { deleteDB } from 'idb';
import { setDraft } from '../chat/draft';
import { deleteConversation } from '../chat/forgetting';
import { DATABASE } from '../storage/database';
import { listConversations } from '../storage/library';
import { erasePreferences } from '../storage/preferences';
import { widgetStore } from './embedding';

export async function eraseConversations(): Promise<void> {
  for (const { id } of await listConversations()) await deleteConversation(id);
  setDraft('');
  if (widgetStore.getState().history !== 'off') return;
  erasePreferences();
  try {
    await deleteDB(DATABASE);
  } catch {
    // Storage is denied, so nothing was kept.
  }
}
