/** The written protocol in `protocol.yaml`, and how its wordings become a reply. */
import type { Risk } from '../common/labels';
import data from './protocol.yaml';

export interface Step {
  /** The path that it puts the person on. With none, they keep to the one they are on. */
  path?: string;
  say: string[];
  /** The next step for each answer to its question. */
  answers?: Record<string, string>;
  /** Other steps that it does the work of, and which the agenda then leaves out. */
  counts?: string[];
  /** Once the step that a key names has been taken, its value is taken in this one's place. */
  after?: Record<string, string>;
  /** It asks about suicide, so a yes or a maybe outranks whatever else is said with it. */
  direct?: boolean;
  leaves?: boolean;
  /** It gives nothing away to someone else who is holding the phone. */
  discreet?: boolean;
}

export interface Path {
  agenda: string[];
  stay: string;
  calmTurns?: number;
  /** Someone who comes back to it is not taken through its first steps again. */
  resumes?: boolean;
  cues?: Record<string, string>;
}

export interface Protocol {
  entries: Record<Risk, Record<string, string>>;
  cues: Record<string, string>;
  return: string;
  spare: string[];
  paths: Record<string, Path>;
  steps: Record<string, Step>;
  boundaries: Record<string, string>;
  wordings: Record<string, string[]>;
}

export const PROTOCOL = data as Protocol;

export function named<Value>(table: Record<string, Value>, name: string): Value {
  const value = table[name];
  if (value === undefined) throw new Error(`The protocol has nothing named "${name}".`);
  return value;
}

export interface Voice {
  /** Attune's earlier replies. */
  said: string[];
  /** What each `{placeholder}` stands for. */
  phrases: Record<string, string>;
  /** Wordings to put ahead of a named one, the most fitting first. */
  ahead: Record<string, string[]>;
}

/** A wording's variants, the least used first. */
function variants(name: string, { said, phrases, ahead }: Voice): string[] {
  const uses = (variant: string): number => said.filter((reply) => reply.includes(variant)).length;
  return [...(ahead[name] ?? []), name]
    .flatMap((wording) => PROTOCOL.wordings[wording] ?? [])
    .map((variant) => variant.replace(/\{(\w+)\}/g, (_, key: string) => named(phrases, key)))
    .sort((a, b) => uses(a) - uses(b));
}

function* combinations([first, ...rest]: string[][]): Generator<string> {
  for (const start of first ?? []) {
    if (rest.length === 0) yield start;
    for (const end of combinations(rest)) yield `${start} ${end}`;
  }
}

/** A paragraph from a recipe such as `heard + ask`. It has been said before only if all have. */
export function paragraph(recipe: string, voice: Voice): { text: string; isNew: boolean } {
  const before = voice.said.flatMap((reply) => reply.split('\n\n'));
  let oldest = { text: '', at: Infinity };
  for (const text of combinations(recipe.split(' + ').map((name) => variants(name, voice)))) {
    const at = before.lastIndexOf(text);
    if (at < 0) return { text, isNew: true };
    if (at < oldest.at) oldest = { text, at };
  }
  return { text: oldest.text, isNew: false };
}
