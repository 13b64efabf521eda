/** Moving the focus, so that a keyboard or a screen reader follows what has changed. */

export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}

/** For when the control that had the focus is going away. */
export function focusMessageBox(): void {
  document.querySelector<HTMLElement>('.composer textarea')?.focus({ preventScroll: true });
}

/** Whether a control that the person has used has gone away with the focus. */
export function isFocusLost(): boolean {
  const isAdrift = document.activeElement?.matches('body, :disabled') ?? true;
  return isAdrift && document.hasFocus() && navigator.userActivation.isActive;
}
