/** The product's name and mark, wherever they are shown. */
import type { JSX } from 'react';
import { SITE } from '../site';

export const BRAND_NAME = SITE.name ?? 'Attune';

/** Two voices, and the part that they share. `public/icon.svg` is the same drawing. */
export function Logo(): JSX.Element {
  if (SITE.logo) return <img className="logo" src={SITE.logo} alt="" />;
  return (
    <svg className="logo" viewBox="0 0 64 64" aria-hidden>
      <path d="M2 48V26a22 22 0 1 1 22 22z" fill="var(--accent)" />
      <path d="M62 60V42a18 18 0 1 0-18 18z" fill="var(--warm)" />
      <path d="M45.92 24.1a22 22 0 0 1-19 23.7 18 18 0 0 1 19-23.7" fill="var(--paper)" />
    </svg>
  );
}
