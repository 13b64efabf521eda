/** Follows the address and the history: which screen shows, and which conversation the chat has. */
import { createStore } from 'zustand/vanilla';
import { conversationStore, newConversation, openConversation } from '../chat/conversation';
import { mayLeave } from '../chat/forgetting';
import { BRAND_NAME } from '../ui/Brand';
import { enterViewState } from '../ui/view-state';
import { parseAddress } from './address';
import { SCREENS } from './screens';

export interface Route {
  /** With none, it is the chat. */
  screen: string | undefined;
  /** The parts of the address after the screen's name. */
  path: string[];
  /** The id of this entry in the history. */
  entry: string;
}

/** What `history.state` holds. */
interface Entry {
  id: string;
  /** The conversation that the chat had, unless it was private. */
  conversation?: string | undefined;
}

export const routeStore = createStore<Route>(() => ({ screen: undefined, path: [], entry: '' }));

function currentEntry(): Entry {
  const stored = history.state as Entry | null;
  if (stored?.id) return stored;
  const entry = { id: crypto.randomUUID() };
  history.replaceState(entry, '');
  return entry;
}

function addressedConversation(): string | undefined {
  const { name, path } = parseAddress(location.hash);
  return name === 'chat' ? path[0] : undefined;
}

/** Keeps the chat's entry true to the open conversation, so that Back comes to that one. */
function recordConversation(): void {
  const { id, isPrivate } = conversationStore.getState();
  const entry = currentEntry();
  const { screen, entry: shown } = routeStore.getState();
  if (screen || id === undefined || entry.id !== shown) return;
  const conversation = isPrivate ? undefined : id;
  const isOutdated = (addressedConversation() ?? conversation) !== conversation;
  history.replaceState({ ...entry, conversation }, '', isOutdated ? '#' : undefined);
  if (isOutdated) routeStore.setState({ path: [] });
}

function show(entry: string): void {
  const { name, path } = parseAddress(location.hash);
  const title = SCREENS.get(name)?.title;
  document.title = title ? `${title} · ${BRAND_NAME}` : BRAND_NAME;
  enterViewState(entry);
  routeStore.setState({ screen: title && name, path, entry });
  recordConversation();
}

async function follow(): Promise<void> {
  const { id, conversation } = currentEntry();
  // On loading, the chat itself knows where this tab left off.
  const isLoading = conversationStore.getState().id === undefined;
  const wanted = addressedConversation() ?? (isLoading ? undefined : conversation);
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  if (wanted && wanted !== conversationStore.getState().id && mayLeave())
    await openConversation(wanted);
  if (currentEntry().id === id) show(id);
}

/** Goes to an address such as `#journal`, as a link to it would. */
export function navigate(address: string): void {
  history.pushState(null, '', address);
  void follow();
}

/** Changes the address without a new entry in the history, as for the month that is in view. */
export function replaceAddress(address: string): void {
  history.replaceState(history.state, '', address);
  show(currentEntry().id);
}

export function goToChat(): void {
  if (routeStore.getState().screen) navigate('#');
}

/** Opens an empty chat. Back returns to what was there. */
export function startConversation(isPrivate = false): void {
  if (!mayLeave()) return;
  navigate('#');
  void newConversation(isPrivate);
}

/** Call it after `startChat`, so that a conversation in the address wins over the last one open. */
export function startRouting(): void {
  addEventListener('popstate', () => void follow());
  // A link to where the person already is has nothing to do, and would lose the place.
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (link?.getAttribute('href') === (location.hash || '#')) event.preventDefault();
  });
  conversationStore.subscribe((now, before) => {
    if (now.id !== before.id || now.isPrivate !== before.isPrivate) recordConversation();
  });
  void follow();
}
