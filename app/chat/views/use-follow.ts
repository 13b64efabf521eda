/** Keeps a scrolling view at its end as it grows, unless the person has scrolled up. */
import { useEffect, useRef, type RefObject } from 'react';

const AT_END_PX = 8;

/** The view goes back to following whenever `restart` changes. */
export function useFollow(restart: unknown): RefObject<HTMLElement | null> {
  const view = useRef<HTMLElement>(null);

  useEffect(() => {
    const element = view.current;
    if (!element) return;
    let following = true;
    let lastTop = element.scrollTop;

    // Growth also leaves the view short of its end, so only a move upwards stops the following.
    const noteScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      if (scrollHeight - scrollTop - clientHeight <= AT_END_PX) following = true;
      else if (scrollTop < lastTop) following = false;
      lastTop = scrollTop;
    };
    const observer = new ResizeObserver(() => {
      noteScroll();
      if (following) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    });

    for (const part of [element, ...element.children]) observer.observe(part);
    element.addEventListener('scroll', noteScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', noteScroll);
    };
  }, [restart]);

  return view;
}
