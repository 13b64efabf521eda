/** The shape of the written protocol in `protocol.yaml`. `docs/safety.md` explains each field. */
import data from './protocol.yaml';

/** How plainly a message shows risk, from least to most. */
export const LEVELS = ['none', 'faint', 'concern', 'crisis'] as const;
export type Level = (typeof LEVELS)[number];

/** The least probability from the reader that counts as each of these. */
export interface Certainty {
  faint: number;
  watchful: number;
  clear: number;
  sure: number;
  buried: number;
  crisis: number;
  emergency: number;
  boundary: number;
  cue: number;
}

/** What a cue is, and how it ranks against whatever else a message shows. */
export interface Meaning {
  means: string;
  /** It is answered before the answer to a question. */
  urgent?: boolean;
  /** It accounts for words that would otherwise count as a new sign. */
  explains?: boolean;
  /** It lowers the alarm, so it doesn't count beside a plain statement of risk. */
  reassures?: boolean;
  /** It asks for something, and is answered even where the protocol may be a false alarm. */
  asks?: boolean;
  /** The paths that it brings back, after someone who told of a plan or an emergency has moved on. */
  returns?: string[];
  /** The topics whose first step is this cue's own. */
  opens?: string[];
  /** The topics for which it makes a concern a crisis. */
  worsens?: string[];
}

export interface Step {
  /** The path that it puts the person on. With none, they keep to the one they are on. */
  path?: string;
  say: string[];
  /** The next step for each answer to its question. */
  answers?: Record<string, string>;
  /** What can be tapped, besides the way out. With none: yes and no if it has them, or its path's. */
  taps?: string[];
  /** Other steps that it does the work of, and which the agenda then leaves out. */
  counts?: string[];
  /** Once the step that a key names has been taken, its value is taken in this one's place. */
  after?: Record<string, string>;
  /** It asks about suicide, so a yes or a maybe outranks whatever else is said with it. */
  direct?: boolean;
  leaves?: boolean;
  /** It gives nothing away to someone else who is holding the phone. */
  discreet?: boolean;
  /** It is said whole even when all its wordings have been used. */
  repeats?: boolean;
}

export interface Path {
  agenda: string[];
  stay: string;
  calmTurns?: number;
  /** Someone who comes back to it is not taken through its first steps again. */
  resumes?: boolean;
  cues?: Record<string, string>;
  /** What can be tapped after an open question. */
  taps?: string[];
}

export interface Protocol {
  certainty: Certainty;
  /** The step for each level and topic. */
  entries: Record<Level, Record<string, string>>;
  /** The paths and topics of each kind, and the steps that are `planned`. */
  kinds: Record<'checking' | 'asking' | 'ownLife' | 'emergency' | 'planned', string[]>;
  /** Most urgent first. */
  meanings: Record<string, Meaning>;
  cues: Record<string, string>;
  /** The words on the button for an answer or a cue. */
  taps: Record<string, string>;
  return: string;
  spare: string[];
  paths: Record<string, Path>;
  steps: Record<string, Step>;
  boundaries: Record<string, string>;
  /** The words that choose each `heard-…` wording. A last `*` stands for any ending. */
  themes: Record<string, string[]>;
  wordings: Record<string, string[]>;
}

export const SHIPPED_PROTOCOL = data as Protocol;

/** What a message can be as the answer to a question, in the order in which they count. */
export const ANSWERS = ['stranger', 'worse', 'better', 'unsure', 'yes', 'no'];

export function named<Value>(table: Record<string, Value>, name: string): Value {
  const value = table[name];
  if (value === undefined) throw new Error(`The protocol has nothing named "${name}".`);
  return value;
}
