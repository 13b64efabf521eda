/** What one tab tells the others. */
import { createStore } from 'zustand/vanilla';
import { SCOPE } from '../widget/embedding';

export type News =
  /** `conversation` may be a collection's prefix too. Without it, anything may have changed. */
  | { type: 'changed'; conversation?: string | undefined }
  | { type: 'erased' | 'locked' | 'passcode-changed' }
  /** The remote model's key, where it is kept only for the open tabs. */
  | { type: 'key'; key: { baseUrl: string; key: string } | undefined };

type Listener = (news: News) => void;

const onOthers = new Set<Listener>();
const onAny = new Set<Listener>();

/** Counts the news from any tab, this one too, so that a screen knows when to read again. */
export const changesStore = createStore(() => 0);

function deliver(news: News, listeners: Listener[]): void {
  for (const listener of listeners) listener(news);
  changesStore.setState((before) => before + 1);
}

/** For a change that no part of this tab has seen, such as storage coming back. */
export function tellThisTab(news: News): void {
  deliver(news, [...onOthers, ...onAny]);
}

/** Firefox refuses one to a frame whose storage is blocked, which then has nothing to tell. */
function openChannel(): BroadcastChannel | undefined {
  try {
    const opened = new BroadcastChannel(`attune.v1${SCOPE}`);
    opened.onmessage = ({ data }: MessageEvent<News>) => {
      tellThisTab(data);
    };
    return opened;
  } catch {
    return undefined;
  }
}

const channel = openChannel();

export function tellOtherTabs(news: News): void {
  channel?.postMessage(news);
  deliver(news, [...onAny]);
}

export function onNews(listener: Listener): void {
  onOthers.add(listener);
}

/** Calls back when any tab, this one too, may have changed `subject`. Gives the way to stop. */
export function watchChanges(subject: string, listener: () => void): () => void {
  const watcher: Listener = (news) => {
    if (news.type === 'changed' && (news.conversation ?? subject) === subject) listener();
  };
  onAny.add(watcher);
  return () => void onAny.delete(watcher);
}
