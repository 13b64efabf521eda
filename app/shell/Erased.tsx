/** All that is left on the page after "Erase everything". */
import type { JSX } from 'react';
import { isHostReachable } from '../offline/updates';
import { BRAND_NAME } from '../ui/Brand';
import { focusOnMount } from '../ui/focus';
import { Outcome, useOutcome } from '../ui/Outcome';

const WORDS = {
  erasing: ['Erasing…', `If this goes on, close ${BRAND_NAME} in your other tabs.`],
  erased: [
    'Everything is erased',
    `${BRAND_NAME} has deleted all that it kept, though a browser can leave traces on the disk for a while. Files that you exported are still where you put them.`,
  ],
  'erased-offline': [
    'Everything of yours is erased',
    'You are offline, so the app’s own files are kept, and it can still be opened. They hold nothing about you. A browser can leave traces on the disk for a while, and files that you exported are still where you put them.',
  ],
  failed: [
    'Some of it may be left',
    'The browser would not delete everything. Clear this site’s data in its settings.',
  ],
};

export function Erased({ phase }: { phase: keyof typeof WORDS }): JSX.Element {
  const [title, detail] = WORDS[phase];
  const [outcome, attempt] = useOutcome();
  async function startAfresh(): Promise<string> {
    if (phase !== 'erased-offline' && !(await isHostReachable()))
      throw new Error(
        `${BRAND_NAME} needs a connection to open again. Connect, and try once more.`,
      );
    location.replace('./');
    return '';
  }
  return (
    <main className="welcome column">
      <h1 key={phase} ref={focusOnMount} tabIndex={-1}>
        {title}
      </h1>
      <p>{detail}</p>
      {phase !== 'erasing' && (
        <button
          className="solid"
          onClick={() => {
            attempt('', startAfresh);
          }}
        >
          Start afresh
        </button>
      )}
      <Outcome {...outcome} />
    </main>
  );
}
