/** Makes room for a phone's keyboard. */

/** Less than any keyboard takes, and more than a browser's toolbar does. */
const KEYBOARD_PX = 140;
/** The tap that takes the focus from a field must land before anything moves. */
const SETTLE_MS = 250;

/** Keeps the app above the keyboard. iOS lays its keyboard over the page without resizing it. */
export function fitAboveKeyboard(): void {
  const viewport = visualViewport;
  if (!viewport) return;
  const fit = (): void => {
    const { style } = document.documentElement;
    // Zooming in shrinks the viewport too, and must not shrink the app.
    const isZoomed = viewport.scale > 1.01;
    style.setProperty('--visible-height', isZoomed ? null : `${viewport.height}px`);
    style.setProperty('--visible-top', isZoomed ? null : `${viewport.offsetTop}px`);
  };
  viewport.addEventListener('resize', fit);
  viewport.addEventListener('scroll', fit);
}

export const isTouchScreen = (): boolean => matchMedia('(pointer: coarse)').matches;

const isInField = (): boolean =>
  document.activeElement?.matches(
    'textarea, input:not([type=checkbox], [type=radio], [type=file])',
  ) ?? false;

/** Sets `<html data-typing>` while the keyboard is up, which puts the tabs out of the way. */
export function watchTyping(): void {
  const mark = (isTyping: boolean): void => {
    document.documentElement.toggleAttribute('data-typing', isTyping && isInField());
  };
  addEventListener('focusin', () => {
    if (isTouchScreen() && isInField()) mark(true);
  });
  const settle = (): void => {
    setTimeout(() => {
      if (!isInField()) mark(false);
    }, SETTLE_MS);
  };
  // A field that is taken off the page, as by Back or by saving, may send no `focusout`.
  for (const type of ['focusout', 'popstate', 'submit', 'keyup']) addEventListener(type, settle);

  // Android's Back button puts the keyboard away and leaves the focus in the field.
  let height = visualViewport?.height ?? 0;
  visualViewport?.addEventListener('resize', () => {
    const growth = (visualViewport?.height ?? 0) - height;
    if (Math.abs(growth) < KEYBOARD_PX) return;
    height += growth;
    mark(growth < 0);
  });
}
