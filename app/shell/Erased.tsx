/** All that is left on the page after "Erase everything". */
import type { JSX } from 'react';
import { focusOnMount } from '../ui/focus';

const WORDS = {
  erasing: ['Erasing…', 'If this goes on, close Attune in your other tabs.'],
  erased: [
    'Everything is erased',
    'Attune has deleted all that it kept, though a browser can leave traces on the disk for a while. Files that you exported are still where you put them.',
  ],
  failed: [
    'Some of it may be left',
    'The browser would not delete everything. Clear this site’s data in its settings.',
  ],
};

export function Erased({ phase }: { phase: keyof typeof WORDS }): JSX.Element {
  const [title, detail] = WORDS[phase];
  return (
    <main className="welcome column">
      <h1 key={phase} ref={focusOnMount} tabIndex={-1}>
        {title}
      </h1>
      <p>{detail}</p>
      {phase !== 'erasing' && (
        <a className="solid" href="./">
          Start afresh
        </a>
      )}
    </main>
  );
}
