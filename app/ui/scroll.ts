/** Gives a view its scroll position back when the person returns to it. */
import { currentViewState } from './view-state';

const TAKING_OVER = ['wheel', 'pointerdown', 'keydown'];

/** The content arrives from storage in parts, so this keeps trying until the person takes over. */
export function keepScroll(view: HTMLElement): () => void {
  const state = currentViewState();
  const ended = new AbortController();
  const { signal } = ended;
  let wanted = state.get('scroll') as number | undefined;

  const observer = new ResizeObserver(() => {
    if (wanted !== undefined) view.scrollTop = wanted;
  });
  for (const part of view.children) observer.observe(part);
  for (const type of TAKING_OVER) addEventListener(type, () => (wanted = undefined), { signal });
  view.addEventListener('scroll', () => state.set('scroll', view.scrollTop), { signal });
  return () => {
    observer.disconnect();
    ended.abort();
  };
}
