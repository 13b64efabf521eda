/** What one tab tells the others. */
import { createStore } from 'zustand/vanilla';

export type News =
  /** Without a conversation, any of them may have changed. */
  { type: 'changed'; conversation?: string | undefined } | { type: 'erased' };

const channel = new BroadcastChannel('attune.v1');

/** Counts the news from any tab, this one too, so that a screen knows when to read again. */
export const changesStore = createStore(() => 0);

function count(): void {
  changesStore.setState((before) => before + 1);
}

export function tellOtherTabs(news: News): void {
  channel.postMessage(news);
  count();
}

export function onNews(listener: (news: News) => void): void {
  channel.addEventListener('message', ({ data }: MessageEvent<News>) => {
    listener(data);
    count();
  });
}
