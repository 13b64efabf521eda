/** Keeps the app above a phone's keyboard. iOS lays its keyboard over the page without resizing it. */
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
