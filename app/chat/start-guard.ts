/**
 * Counts the starts that never finished. A phone kills a tab that takes too much memory with no
 * event at all, so a start leaves a mark in localStorage and takes it away when it ends.
 */

const PREFIX = 'attune.start.v1.';

/** localStorage and locks may be denied. Attune then runs unguarded. */
async function ifAllowed<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

/** The marks whose tabs are gone. A tab that is still starting holds a lock of its mark's name. */
async function deadMarks(): Promise<string[]> {
  const marks = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const { held = [] } = await navigator.locks.query();
  return marks.filter((mark) => !held.some(({ name }) => name === mark));
}

export async function unfinishedStarts(): Promise<number> {
  return (await ifAllowed(deadMarks))?.length ?? 0;
}

/** For when all the models have started. */
export async function forgetKills(): Promise<void> {
  await ifAllowed(async () => {
    for (const dead of await deadMarks()) localStorage.removeItem(dead);
  });
}

/** Leaving the page or failing with an error is an end too. */
export async function guardStart<Result>(start: () => Promise<Result>): Promise<Result> {
  const mark = PREFIX + crypto.randomUUID();
  const unmark = (): void => {
    void ifAllowed(() => {
      localStorage.removeItem(mark);
    });
  };
  const release = await ifAllowed(async () => {
    const held = await holdLock(mark);
    localStorage.setItem(mark, '');
    return held;
  });
  addEventListener('pagehide', unmark);

  try {
    return await start();
  } finally {
    removeEventListener('pagehide', unmark);
    unmark();
    release?.();
  }
}

/** Resolves, once the lock is held, with the function that lets it go. */
function holdLock(name: string): Promise<() => void> {
  return new Promise((held, failed) => {
    navigator.locks.request(name, () => new Promise<void>(held)).catch(failed);
  });
}
