/** Turns the text that a server has streamed so far into what the person sees. */
import type { Sent } from './endpoint';
import { withoutReasoning } from './reasoning';

/** Prompt B's own sentence, which starts the reply. The other prompts have none. */
export function openingOf({ body }: Sent): string {
  const last = body.messages.at(-1);
  return last?.role === 'assistant' ? last.content : '';
}

const levelled = (text: string): string => text.toLowerCase().replaceAll('\u2019', "'");

/** The ways in which a model says the opening again, less its full stop. */
function echoesOf(opening: string): string[] {
  const stem = levelled(opening).slice(0, -1);
  const forms = stem ? [stem, stem.replace("you're", 'you are')] : [];
  return forms.flatMap((form) => [form, `it ${form}`]);
}

/**
 * A server may echo the opening first, and the model may then say it again. `lead` is the opening
 * as the start of a sentence of the model's, and `own` is what the model added.
 */
function parts(received: string, opening: string): { lead: string; own: string } {
  const text = withoutReasoning(received).trim();
  const [start, echoes] = [levelled(text), echoesOf(opening)];
  if (['', ...echoes].some((whole) => whole.startsWith(start))) return { lead: '', own: '' };
  const { length } =
    echoes.find((echo) => start.startsWith(echo) && /\W/.test(start.charAt(echo.length))) ?? '';
  if (length > 0 && /[.!]/.test(text.charAt(length))) return parts(text.slice(length + 1), opening);
  return { lead: text.slice(0, length), own: text.slice(length) };
}

export function ownWords(received: string, opening: string): string {
  return parts(received, opening).own.replace(/^[\s,;:]+/, '');
}

/** The opening stands once, whatever the server does with it. */
export function shownText(received: string, opening: string): string {
  const { lead, own } = parts(received, opening);
  // A list or a heading is Markdown only at the start of a line.
  const gap = /^(?:[-*#>]|\d+\.|```)/.test(own) ? '\n\n' : ' ';
  return own && opening && !lead ? opening + gap + own : lead + own;
}
