/** Gives a conversation back in the person's own words. */
import type { Message } from '../common/conversation';
import { toldIn } from './history';
import { paragraphs, quoted, wording } from './speak';
import { subjectsOf } from './subjects';

const MOST_QUOTED = 6;
/** A long message is not much more telling than one with this many subjects. */
const FULL_SUBJECTS = 8;

/** How much a message says: what it names, and how far it is from having no feeling. */
function weightOf({ content, feelings }: Message): number {
  const named = Math.min(subjectsOf(content).size, FULL_SUBJECTS);
  return named < 2 ? 0 : named * (2 - (feelings?.neutral ?? 0.5));
}

/** The most telling message of each stretch of the conversation, so that the whole is covered. */
export function recapOf(messages: Message[]): string {
  const told = toldIn(messages).filter((message) => weightOf(message) > 0);
  const stretches = Math.min(MOST_QUOTED, told.length);
  const chosen = Array.from({ length: stretches }, (_, index) => {
    const [from, until] = [index, index + 1].map((n) => Math.round((n * told.length) / stretches));
    return told.slice(from, until).reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a));
  });
  const recap = wording('recap', {
    said: [...new Set(chosen.map(({ content }) => quoted(content)))],
  });
  return paragraphs(recap, wording(recap ? 'recap-end' : 'recap-empty'));
}
