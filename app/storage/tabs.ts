/** What one tab tells the others. */
import { createStore } from 'zustand/vanilla';
import { SCOPE } from '../widget/embedding';

export type News =
  /** `conversation` may be a collection's prefix too. Without it, anything may have changed. */
  { type: 'changed'; conversation?: string | undefined } | { type: 'erased' };

/** Firefox refuses one to a frame whose storage is blocked, which then has nothing to tell. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(`attune.v1${SCOPE}`);
  } catch {
    return undefined;
  }
}

const channel = openChannel();

/** Counts the news from any tab, this one too, so that a screen knows when to read again. */
export const changesStore = createStore(() => 0);

function count(): void {
  changesStore.setState((before) => before + 1);
}

const watchers = new Set<(news: News) => void>();

export function tellOtherTabs(news: News): void {
  channel?.postMessage(news);
  for (const watcher of watchers) watcher(news);
  count();
}

export function onNews(listener: (news: News) => void): void {
  channel?.addEventListener('message', ({ data }: MessageEvent<News>) => {
    listener(data);
    count();
  });
}

/** Calls back when any tab, this one too, may have changed `subject`. Gives the way to stop. */
export function watchChanges(subject: string, listener: () => void): () => void {
  const watcher = (news: News): void => {
    if (news.type === 'changed' && (news.conversation ?? subject) === subject) listener();
  };
  const onMessage = ({ data }: MessageEvent<News>): void => {
    watcher(data);
  };
  watchers.add(watcher);
  channel?.addEventListener('message', onMessage);
  return () => {
    watchers.delete(watcher);
    channel?.removeEventListener('message', onMessage);
  };
}
