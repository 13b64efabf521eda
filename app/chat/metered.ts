/** Whether data costs the person money, where the browser tells. Only Chromium does. */

interface NetworkInformation extends EventTarget {
  type?: string;
  saveData?: boolean;
}

const connection = (): NetworkInformation | undefined =>
  (navigator as { connection?: NetworkInformation }).connection;

export function isMetered(): boolean {
  const { type, saveData = false } = connection() ?? {};
  return saveData || type === 'cellular';
}

export function onConnectionChange(listener: () => void): void {
  connection()?.addEventListener('change', listener);
}
