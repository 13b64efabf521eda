/** Turns the text that a server has streamed so far into what the person sees. */
import type { Sent } from './endpoint';

/** Some local servers stream a model's reasoning as part of its reply. */
const THINKING = /^\s*<think>[^]*?(?:<\/think>|$)/;

/** Prompt B's own sentence, which starts the reply. The other prompts have none. */
export function openingOf({ body }: Sent): string {
  const last = body.messages.at(-1);
  return last?.role === 'assistant' ? last.content : '';
}

const levelled = (text: string): string => text.toLowerCase().replaceAll('\u2019', "'");

/** What the model added. A server may echo the opening first, and the model may then say it again. */
export function ownWords(received: string, opening: string): string {
  const text = received.replace(THINKING, '').trim();
  const [start, stem] = [levelled(text), levelled(opening).slice(0, -1)];
  if ('<think>'.startsWith(text) || stem.startsWith(start)) return '';
  const isEcho = stem !== '' && start.startsWith(stem) && /[.!]/.test(text.charAt(stem.length));
  return isEcho ? ownWords(text.slice(opening.length), opening) : text;
}

/** The opening stands once, whatever the server does with it. */
export function shownText(received: string, opening: string): string {
  const own = ownWords(received, opening);
  // A list or a heading is Markdown only at the start of a line.
  const gap = /^(?:[-*#>]|\d+\.|```)/.test(own) ? '\n\n' : ' ';
  return own && opening ? opening + gap + own : own;
}
