/** When a tap removes its own button, the second half of a double tap must not hit what takes its place. */
export function ignoreStrayTaps(): void {
  let last: Element | null = null;
  addEventListener(
    'click',
    (event) => {
      if (event.detail > 1 && last && !last.isConnected) {
        event.preventDefault();
        event.stopPropagation();
      } else last = (event.target as Element).closest('button');
    },
    true,
  );
}
