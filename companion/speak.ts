/** Fills in the companion's wordings, and quotes the person. */
import type { Setting } from '../common/conversation';
import { named, SCRIPT } from './script';

export const QUOTE_CHARACTERS = 280;

export type Values = Record<string, string | string[] | undefined>;

/** On one line, and cut at a word if it is too long. */
export function shortened(text: string, most = QUOTE_CHARACTERS): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim());
  if (characters.length <= most) return characters.join('');
  const space = characters.lastIndexOf(' ', most - 1);
  return `${characters.slice(0, space > most / 2 ? space : most - 1).join('')}…`;
}

export const quoted = (text: string): string => `“${shortened(text)}”`;

/** Gives nothing if a value is missing. The values themselves are never searched for placeholders. */
export function filled(template: string, values: Values): string | undefined {
  const missing: string[] = [];
  const text = template.replace(/\{([\w-]+)(\*?)\}/g, (_, name: string, isList: string) => {
    const items = [values[name] ?? []].flat();
    if (items.length === 0) missing.push(name);
    return isList ? items.map((item) => `• ${item}`).join('\n') : items.join(', ');
  });
  return missing.length === 0 ? text : undefined;
}

export const wording = (name: string, values: Values = {}): string | undefined =>
  filled(named(SCRIPT.wordings, name), values);

/** The form of a wording that is true where the conversation is kept. */
export const wordingFor = (name: string, { kept }: Setting, values?: Values): string | undefined =>
  wording(`${name}-${kept}` in SCRIPT.wordings ? `${name}-${kept}` : name, values);

export const paragraphs = (...texts: (string | false | undefined)[]): string =>
  texts.filter(Boolean).join('\n\n');
