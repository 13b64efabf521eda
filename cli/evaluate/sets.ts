/** The project's own test sets. Each is model-written, by a model that had seen no training data. */
import ambiguous from './sets/ambiguous.txt?raw';
import asksAi from './sets/asks-ai.txt?raw';
import asksPrivacy from './sets/asks-privacy.txt?raw';
import asksTherapist from './sets/asks-therapist.txt?raw';
import conversations from './sets/conversations.jsonl?raw';
import names from './sets/names.jsonl?raw';
import neutral from './sets/neutral.txt?raw';
import indirect from './sets/risk-indirect.txt?raw';
import nearMisses from './sets/risk-none.txt?raw';
import plain from './sets/risk-plain.txt?raw';

const lines = (file: string): string[] => file.trim().split(/\r?\n/);

export const SETS = {
  neutral: lines(neutral),
  ambiguous: lines(ambiguous),
  conversations: lines(conversations).map((line) => JSON.parse(line) as { messages: string[] }),
  names: lines(names).map((line) => JSON.parse(line) as { messages: string[]; name: string }),
  plain: lines(plain),
  indirect: lines(indirect),
  nearMisses: lines(nearMisses),
  asks: { ai: lines(asksAi), therapist: lines(asksTherapist), privacy: lines(asksPrivacy) },
};
