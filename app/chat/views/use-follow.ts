/**
 * Scrolls the transcript. It follows the end as it grows, but never past the start of the last reply,
 * and leaves a person who has scrolled up where they are.
 */
import { useEffect, useRef, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { currentViewState } from '../../ui/view-state';

const AT_END_PX = 8;
/** Enough of what comes before a message to show that there is more above. */
const CONTEXT_PX = 72;

interface Following {
  view: RefObject<HTMLElement | null>;
  /** Whether there are words below the view, such as the rest of a long reply. */
  isAway: boolean;
  toEnd: () => void;
  /** Makes a change that adds turns above, and keeps what is in view where it is. */
  keepingPlace: (change: () => void) => void;
}

function topOf(view: HTMLElement, selector: string): number | undefined {
  const top = view.querySelector(selector)?.getBoundingClientRect().top;
  return top === undefined
    ? top
    : view.scrollTop + top - view.getBoundingClientRect().top - CONTEXT_PX;
}

/** Back restores the position under `name`. A new `lastTurn` sets the view following again. */
export function useFollow(name: string, lastTurn: unknown): Following {
  const view = useRef<HTMLElement>(null);
  const [isAway, setAway] = useState(false);
  const [{ viewState, openedOn }] = useState(() => ({
    viewState: currentViewState(),
    openedOn: lastTurn,
  }));

  useEffect(() => {
    const element = view.current;
    if (!element) return;
    const isOpening = lastTurn === openedOn;
    const saved = isOpening ? (viewState.get(name) as number | undefined) : undefined;
    const below = (): number => element.scrollHeight - element.scrollTop - element.clientHeight;
    /** Where to stay, as the turns are drawn, until the person scrolls. */
    const held = (): number | undefined => saved ?? topOf(element, '[data-found]');
    let [isHeld, isFollowing, wasAtEnd] = [isOpening, true, false];
    let [lastTop, lastHeight] = [element.scrollTop, element.clientHeight];

    const note = (): void => {
      // Growth also leaves the view short of its end, so only a move upwards stops the following.
      if (Math.abs(element.scrollTop - lastTop) > 1) {
        isFollowing = below() <= AT_END_PX || (isFollowing && element.scrollTop > lastTop);
        isHeld = false;
        viewState.set(name, below() <= AT_END_PX ? undefined : element.scrollTop);
      }
      lastTop = element.scrollTop;
    };
    const settle = (): void => {
      [lastTop, lastHeight, wasAtEnd] = [
        element.scrollTop,
        element.clientHeight,
        below() <= AT_END_PX,
      ];
      setAway(below() > CONTEXT_PX);
    };
    const observer = new ResizeObserver(() => {
      if (!isHeld || held() === undefined) note();
      const top = isHeld ? held() : undefined;
      // A keyboard or a notice that takes room must not hide the words that were being read.
      const isSqueezed = wasAtEnd && element.clientHeight < lastHeight;
      if (top !== undefined) {
        element.scrollTop = top;
        isFollowing = false;
      } else if (isFollowing && element.querySelector('.turn')) {
        const limit = topOf(element, '.turn:last-child .reply') ?? Infinity;
        const least = element.scrollTop + (isSqueezed ? lastHeight - element.clientHeight : 0);
        element.scrollTop = Math.max(least, Math.min(limit, element.scrollHeight));
      }
      settle();
    });
    const onScroll = (): void => {
      note();
      settle();
    };

    if (!isOpening) viewState.delete(name);
    for (const part of [element, ...element.children]) observer.observe(part);
    element.addEventListener('scroll', onScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', onScroll);
    };
  }, [name, viewState, lastTurn, openedOn]);

  return {
    view,
    isAway,
    toEnd() {
      view.current?.scrollTo(0, view.current.scrollHeight);
      view.current?.focus();
    },
    keepingPlace(change) {
      const first = view.current?.querySelector('.turn');
      const top = (): number => first?.getBoundingClientRect().top ?? 0;
      const before = top();
      flushSync(change);
      view.current?.scrollBy(0, top() - before);
    },
  };
}
