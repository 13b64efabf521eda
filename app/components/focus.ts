/** Moving the focus, so that a keyboard or a screen reader follows what has changed. */

export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}

/** For when the control that had the focus is going away. */
export function focusMessageBox(): void {
  document.querySelector<HTMLElement>('.composer textarea')?.focus();
}
