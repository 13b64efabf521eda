/** Fills `safety.html` from `docs/safety.md` and the protocol itself, so that they can't differ. */
import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import type { Plugin } from 'vite';

const SLOT = '<!-- docs/safety.md and the protocol -->';

function article(): string {
  // Links to other files of the repository would lead nowhere on a site.
  const page = readFileSync('docs/safety.md', 'utf8').replace(
    /\[([^\]]+)\]\((?!https:)[^)]+\)/g,
    '$1',
  );
  const protocol = readFileSync('safety/protocol.yaml', 'utf8');
  return marked(`${page}\n## The protocol in full\n\n~~~\n${protocol}~~~`, { async: false });
}

export function safetyPage(): Plugin {
  return {
    name: 'safety-page',
    transformIndexHtml: { order: 'post', handler: (html) => html.replace(SLOT, article) },
  };
}
