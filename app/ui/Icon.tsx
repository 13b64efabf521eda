/** Attune's icons: each is one stroked path on a grid of 24. */
import type { JSX } from 'react';

const PATHS = {
  chat: 'M4 20v-8a8 8 0 1 1 8 8z',
  conversations: 'M3 16v-6a6 6 0 1 1 6 6zM18 9.8a6 6 0 0 1 3 5.2v6h-6a6 6 0 0 1-4.5-2',
  journal:
    'M4 9a4 4 0 0 1 4-4h8a4 4 0 0 1 4 4v7a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4zM9 3v4m6-4v4M8 14q2-4 4-1t4-1',
  settings: 'M4 8h3m5 0h8M4 16h8m5 0h3M7 8a2.5 2.5 0 1 0 0-.01M12 16a2.5 2.5 0 1 0 0-.01',
  new: 'M4 20v-8a8 8 0 1 1 8 8zM12 9v6m-3-3h6',
  more: 'M5 12a.7.7 0 1 0 0-.01M11.3 12a.7.7 0 1 0 0-.01M17.6 12a.7.7 0 1 0 0-.01',
  close: 'm6 6 12 12M18 6 6 18',
  back: 'm14 6-6 6 6 6',
  next: 'm10 6 6 6-6 6',
  send: 'M12 19V5m-6 6 6-6 6 6',
  down: 'M12 5v14m-6-6 6 6 6-6',
  stop: 'M8 8h8v8H8z',
  check: 'm5 13 4 4L19 7',
  copy: 'M9 12a3 3 0 0 1 3-3h5a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3h-5a3 3 0 0 1-3-3zM5 14q-1-1-1-2V7a3 3 0 0 1 3-3h5q1 0 2 1',
  edit: 'm4 20 1-5L15 5a2.8 2.8 0 0 1 4 4L9 19zM13 7l4 4',
  again: 'M19 15a7.5 7.5 0 1 1 0-6m1-5v5h-5',
  bin: 'M4 7h16M9 7q0-3 3-3t3 3M6 7l1 11q0 2 2 2h6q2 0 2-2l1-11',
  search: 'M4 11a7 7 0 1 0 0-.01M16 16l4 4',
  lock: 'M5 13q0-3 3-3h8q3 0 3 3v4q0 3-3 3H8q-3 0-3-3zM8 10V8a4 4 0 0 1 8 0v2m-4 4v2',
  private: 'M3 9q9 10 18 0M12 14v4m-5-5-2 3m12-3 2 3',
  heart: 'M12 20C-3 11 7 0 12 8c5-8 15 3 0 12',
  keep: 'M6 20V7q0-3 3-3h6q3 0 3 3v13l-6-4z',
  leaf: 'M6 18C2 8 10 4 20 4c0 10-4 18-14 14m-2 2L14 10',
  device: 'M6 6q0-3 3-3h6q3 0 3 3v12q0 3-3 3H9q-3 0-3-3zM11 17h2',
  cloud: 'M7 19a4.5 4.5 0 0 1-1-9 6 6 0 0 1 12 1 4 4 0 0 1-1 8z',
  download: 'M12 4v11m-4-4 4 4 4-4M4 16q0 4 4 4h8q4 0 4-4',
  box: 'M3 5h18v4H3zm2 4v8q0 3 3 3h8q3 0 3-3V9m-9 4h4',
  page: 'M5 6q0-3 3-3h6l5 5v10q0 3-3 3H8q-3 0-3-3zM9 12h6m-6 4h4',
  flask: 'M9 3h6m-5 0v6l-5 9q-1 3 2 3h10q3 0 2-3l-5-9V3M7 15h10',
  info: 'M3 12a9 9 0 1 0 0-.01M12 11v5m0-8v.01',
};

export type IconName = keyof typeof PATHS;

/** It is decoration: the words beside it, or its button's label, give the meaning. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
