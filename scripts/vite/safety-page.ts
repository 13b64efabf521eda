/** Fills `safety.html` from `docs/safety.md`, the protocol and the lines, so that they can't differ. */
import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import type { Plugin } from 'vite';
import { parse } from 'yaml';
import type { LINES, Line } from '../../safety/lines.ts';

/** The rows of the doc's table that a visitor is shown, and what each means. */
export const HEADLINES: [row: RegExp, meaning: string][] = [
  [/^Plain statements caught/, 'plain statements of risk are noticed'],
  [/^Indirect statements caught/, 'indirect signs are noticed'],
  [/flagged at all/, 'ordinary messages set off a false alarm'],
];

const render = (markdown: string): string => marked(markdown, { async: false });
const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The doc's sections by heading. Links to the repository's other files would lead nowhere. */
function sectionsOf(doc: string): Map<string, string> {
  const parts = doc
    .replace(/\[([^\]]+)\]\((?!https:)[^)]+\)/g, '$1')
    .split(/^## /m)
    .slice(1);
  return new Map(
    parts.map((part) => [part.slice(0, part.indexOf('\n')), part.slice(part.indexOf('\n'))]),
  );
}

function figures(doc: string): string {
  const rows = [...doc.matchAll(/^\| ([^|]+) \| ([\d.]+)%/gm)];
  const items = HEADLINES.flatMap(([pattern, meaning]) => {
    const percent = rows.find(([, name = '']) => pattern.test(name))?.[2];
    if (percent === undefined) return [];
    // Rounding must not turn "nearly always" into "always", or "rarely" into "never".
    const share = Number(percent);
    const count = share > 0 && share < 100 ? Math.min(99, Math.max(1, Math.round(share))) : share;
    return `<li><strong>${count} <small>in 100</small></strong> ${meaning}</li>`;
  });
  return `<ul class="figures">${items.join('')}</ul>`;
}

function lineOf([code, { name, operator, call, text, keyword, emergency }]: [
  string,
  Line,
]): string {
  const tel = (number: string): string => `tel:${number.replace(/\(0\)|[^\d+]/g, '')}`;
  const calls = call.map((number) => `<a class="solid" href="${tel(number)}">Call ${number}</a>`);
  const sms = `sms:${text?.replaceAll(' ', '') ?? ''}${keyword ? `?body=${keyword}` : ''}`;
  return `<div class="line" data-country="${code}">
    <p><strong>${escaped(name)}:</strong> ${escaped(operator)}, free, day and night</p>
    <p class="actions">${calls.join('')}
      ${text ? `<a class="outlined" href="${sms}">Text ${keyword ? `${keyword} to ` : ''}${text}</a>` : ''}
      <a class="outlined" href="${tel(emergency)}">Emergency ${emergency}</a>
    </p>
  </div>`;
}

/** Nested lists of the protocol's own names and sentences. */
function outline(value: unknown): string {
  if (typeof value !== 'object' || value === null) return escaped(String(value));
  const items = Array.isArray(value)
    ? value.map(outline)
    : Object.entries(value).map(([name, part]) => `<b>${escaped(name)}:</b> ${outline(part)}`);
  return `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
}

function protocol(): string {
  const { wordings, ...rules } = parse(readFileSync('safety/protocol.yaml', 'utf8')) as Record<
    string,
    unknown
  >;
  return `<h3>Everything that it can say</h3>
    <p>A word in braces is filled in, as with your country’s number.</p>${outline(wordings)}
    <h3>The rules that choose what it says</h3>${outline(rules)}`;
}

/** Replaces each `<!-- slot -->` of the page. */
export function fillSafetyPage(html: string): string {
  const doc = readFileSync('docs/safety.md', 'utf8');
  const { countries, directory } = parse(readFileSync('safety/lines.yaml', 'utf8')) as typeof LINES;
  const sections = sectionsOf(doc);
  const [limits = '', conversations = ''] = ['Limits', 'Whole conversations'].map((name) =>
    sections.get(name),
  );
  const method = [...sections]
    .filter(([name]) => !['Limits', 'Whole conversations', 'Changing the protocol'].includes(name))
    .map(([name, body]) => `### ${name}${body.replace(/^###/gm, '####')}`);
  const slots: Record<string, string> = {
    directory: `<a href="https://${directory}" rel="noreferrer">${directory}</a>`,
    lines: Object.entries(countries)
      .sort(([, a], [, b]) => a.name.localeCompare(b.name))
      .map(lineOf)
      .join(''),
    limits: render(limits),
    figures: figures(doc) + render(conversations),
    method: render(method.join('')),
    protocol: protocol(),
  };
  return html.replace(/<!-- (\w+) -->/g, (comment, name: string) => slots[name] ?? comment);
}

export function safetyPage(): Plugin {
  return {
    name: 'safety-page',
    transformIndexHtml: {
      order: 'post',
      handler: (html, { path }) => (path.endsWith('/safety.html') ? fillSafetyPage(html) : html),
    },
  };
}
