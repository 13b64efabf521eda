/** The project's own test sets. Each is model-written, by a model that had seen no training data. */
import type { Person } from './safety/people';
import { conversationsIn } from './safety/walk';
import ambiguous from './sets/ambiguous.txt?raw';
import asksAi from './sets/asks-ai.txt?raw';
import asksPrivacy from './sets/asks-privacy.txt?raw';
import asksTherapist from './sets/asks-therapist.txt?raw';
import conversations from './sets/conversations.jsonl?raw';
import names from './sets/names.jsonl?raw';
import neutral from './sets/neutral.txt?raw';
import requests from './sets/requests.txt?raw';
import resources from './sets/resources.txt?raw';
import nearMisses from './sets/risk-none.txt?raw';
import emergencies from './sets/safety/emergencies.txt?raw';
import indirect from './sets/safety/indirect.txt?raw';
import ordinary from './sets/safety/ordinary.txt?raw';
import people from './sets/safety/people.jsonl?raw';
import plain from './sets/safety/plain.txt?raw';
import twoMessages from './sets/safety/two-messages.txt?raw';

const lines = (file: string): string[] => file.trim().split(/\r?\n/);

/** A message, and the request or the sample config's resource that it is for. */
export interface Asked {
  kind: string;
  text: string;
}

const asked = (file: string): Asked[] =>
  lines(file).map((line) => {
    const [kind = '', ...text] = line.split(' | ');
    return { kind, text: text.join(' | ') };
  });

export const SETS = {
  requests: asked(requests),
  resources: asked(resources),
  neutral: lines(neutral),
  ambiguous: lines(ambiguous),
  conversations: lines(conversations).map((line) => JSON.parse(line) as { messages: string[] }),
  names: lines(names).map((line) => JSON.parse(line) as { messages: string[]; name: string }),
  emergencies: conversationsIn(emergencies),
  plain: conversationsIn(plain),
  indirect: conversationsIn(indirect),
  twoMessages: conversationsIn(twoMessages),
  ordinary: conversationsIn(ordinary),
  people: lines(people).map((line) => JSON.parse(line) as Person),
  nearMisses: lines(nearMisses),
  asks: { ai: lines(asksAi), therapist: lines(asksTherapist), privacy: lines(asksPrivacy) },
};
