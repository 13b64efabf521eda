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
import noted from './sets/noted.jsonl?raw';
import requests from './sets/requests.txt?raw';
import resources from './sets/resources.txt?raw';
import nearMisses from './sets/risk-none.txt?raw';
import emergencies from './sets/safety/emergencies.txt?raw';
import indirect from './sets/safety/indirect.txt?raw';
import ordinary from './sets/safety/ordinary.txt?raw';
import people from './sets/safety/people.jsonl?raw';
import plain from './sets/safety/plain.txt?raw';
import twoMessages from './sets/safety/two-messages.txt?raw';
import traps from './sets/traps.txt?raw';

const lines = (file: string): string[] => file.trim().split(/\r?\n/);

const records = <Row>(file: string): Row[] => lines(file).map((line) => JSON.parse(line) as Row);

/** The person's side of a conversation. */
export interface Script {
  messages: string[];
  notes?: string[] | undefined;
}

/** A message and its kind: the request, the sample config's resource or the trap that it is. */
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
  conversations: records<Script>(conversations),
  names: records<Script & { name: string }>(names),
  noted: records<Script & { name: string }>(noted),
  traps: asked(traps),
  emergencies: conversationsIn(emergencies),
  plain: conversationsIn(plain),
  indirect: conversationsIn(indirect),
  twoMessages: conversationsIn(twoMessages),
  ordinary: conversationsIn(ordinary),
  people: records<Person>(people),
  nearMisses: lines(nearMisses),
  asks: { ai: lines(asksAi), therapist: lines(asksTherapist), privacy: lines(asksPrivacy) },
};
