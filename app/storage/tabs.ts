/** What one tab tells the others. */
import { createStore } from 'zustand/vanilla';
import { SCOPE } from '../widget/embedding';

export type News =
  /** Without a conversation, any of them may have changed. */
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

export function tellOtherTabs(news: News): void {
  channel?.postMessage(news);
  count();
}

export function onNews(listener: (news: News) => void): void {
  channel?.addEventListener('message', ({ data }: MessageEvent<News>) => {
    listener(data);
    count();
  });
}
