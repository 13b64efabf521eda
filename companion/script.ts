/** The companion's data, typed: its exercises, its other wording, and what it listens for. */
import type { Wishes } from '../common/conversation';
import exercises from './exercises.yaml';
import wording from './wording.yaml';

/** Seconds for each half of a breath, and how many breaths. */
export interface Pace {
  in: number;
  out: number;
  breaths: number;
}

export interface Step {
  /** Paragraphs, which may quote the person. One whose quotation is missing is left out. */
  say?: string[];
  /** The last paragraph. It never quotes, so it is all that a writer is shown of the step. */
  ask: string;
  /** The step after. A step without one ends the exercise. */
  next?: string;
  /** The step for each answer that has a button, and for each that can only be typed. */
  answers?: Record<string, string>;
  hears?: Record<string, string>;
  /** Said once, to someone who is stuck. */
  hint?: string;
  /** The list that a written answer goes in. */
  keeps?: string;
  /** With these, the step takes up to so many items, and asks for each further one in turn. */
  most?: number;
  more?: string[];
  /** The list for the second half of an answer of the form "this or that". */
  both?: string;
  /** What stands for the answer in later steps, if it was skipped. */
  otherwise?: string;
  /** The step after a skip, if that is not `next`. */
  skips?: string;
  /** The exercise can't go on without an answer. */
  isNeeded?: boolean;
  /** The answer may be words for someone else, so "can we talk?" or "no" is taken as written. */
  isVerbatim?: boolean;
  /** Any words go on to the next step, and none are quoted. */
  notices?: boolean;
  pace?: Pace;
  /** At an ending, the exercises to give buttons for. */
  suggests?: string[];
}

/** Something that can be asked for. Its name is the reader's cue for it. */
export interface Request {
  /** The words on its button, which ask for it with no reader. So do `also` and `patterns`. */
  start?: string;
  also?: string[];
  patterns?: string[];
  /** With these, it is listed among the things to do. */
  title?: string;
  about?: string;
  /** Patterns that choose it when it has just been suggested. */
  picks?: string[];
  wishes?: Wishes;
}

export interface Exercise extends Request {
  start: string;
  title: string;
  about: string;
  /** Said beside a writer's reply, when the reader finds that it fits. */
  offer?: string;
  /** Said to someone who talks on in the middle. Without it, a writer answers them. */
  holds?: string;
  /** It begins with the first. */
  steps: Record<string, Step>;
}

export interface Answer {
  tap?: string;
  is?: string[];
  has?: string[];
  isWords?: boolean;
}

export interface Script {
  exercises: Record<string, Exercise>;
  certainty: Record<'request' | 'inside' | 'fits', number>;
  requests: Record<string, Request>;
  asking: string[];
  askingInstead: string[];
  answersDespite: string[];
  fillers: string;
  picking: string;
  answers: Record<string, Answer>;
  wordings: Record<string, string>;
  thinking: string[];
  menus: Record<string, string[]>;
}

export const SCRIPT = { ...(wording as object), exercises } as Script;

/** The exercises, and then all else that can be asked for. */
export const REQUESTS: Record<string, Request> = { ...SCRIPT.exercises, ...SCRIPT.requests };

/** What is listed for a person to choose from. */
export const THINGS_TO_DO = Object.entries(REQUESTS).flatMap(([name, { title, about, start }]) =>
  title && about && start ? [{ name, title, about, start }] : [],
);

export function named<Value>(table: Record<string, Value>, name: string): Value {
  const value = table[name];
  if (value === undefined) throw new Error(`The companion has nothing named "${name}".`);
  return value;
}

export const startWords = (names: string[]): string[] =>
  names.flatMap((name) => named(REQUESTS, name).start ?? []);

/** Gives nothing for a step that was stored by a release with other names. */
export function stepOf(activity?: { name: string; step?: string | undefined }): Step | undefined {
  return activity && SCRIPT.exercises[activity.name]?.steps[activity.step ?? ''];
}
