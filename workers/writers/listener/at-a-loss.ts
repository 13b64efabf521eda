/** What is said when every candidate has been dropped. */
import { at, range } from '../../../common/arrays';
import type { Reply } from '../../../common/conversation';
import type { Occasion } from './faults';

export const ADMISSIONS = [
  "I'm not sure what to say to that.",
  "I don't have a good reply to that.",
  'I may not have followed that.',
  "I can't find the right words for that.",
  "I'm not sure that I understood.",
];
export const INVITATIONS = [
  "I'm still listening.",
  'Could you tell me a little more?',
  'What matters most to you about it?',
  'Could you put it another way?',
];
/** The lists' lengths are coprime, so every pair comes up. */
const AT_A_LOSS = range(ADMISSIONS.length * INVITATIONS.length).map(
  (i) => `${at(ADMISSIONS, i % ADMISSIONS.length)} ${at(INVITATIONS, i % INVITATIONS.length)}`,
);

/** The wording that was used longest ago, or never. */
export function atALoss({ said, noQuestions }: Occasion, unwanted: readonly string[]): Reply {
  const lastSaid = (text: string): number => [...said, ...unwanted].lastIndexOf(text);
  const allowed = AT_A_LOSS.filter((text) => !(noQuestions && text.includes('?')));
  const content = allowed.reduce((a, b) => (lastSaid(b) < lastSaid(a) ? b : a));
  return { content, source: 'script', atALoss: true };
}
