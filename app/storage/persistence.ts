/** Whether the browser may clear what Attune keeps, and asking it not to. */

/** An app on the iOS home screen has storage of its own, which Safari's data does not follow it to. */
export function appleDevice(): 'in-browser' | 'installed' | undefined {
  const { userAgent, maxTouchPoints, standalone } = navigator as Navigator & {
    standalone?: boolean;
  };
  // An iPad calls itself a Mac.
  if (
    !/iPhone|iPad|iPod/.test(userAgent) &&
    !(userAgent.includes('Macintosh') && maxTouchPoints > 1)
  )
    return undefined;
  return standalone ? 'installed' : 'in-browser';
}

async function storageSays(question: 'persist' | 'persisted'): Promise<boolean> {
  try {
    return await navigator.storage[question]();
  } catch {
    return false; // there is no storage manager, or it is denied
  }
}

export const isPersistent = (): Promise<boolean> => storageSays('persisted');
export const askToPersist = (): Promise<boolean> => storageSays('persist');
