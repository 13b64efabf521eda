/** What the reader makes of a message for the safety gate, before any threshold is applied. */
import type { Risk } from './labels';

/** What was said before a message. */
export interface ScreeningContext {
  /** The question that the message answers, if it answers one. */
  question?: string;
  /** The person's earlier messages, oldest first. The reader takes the last two. */
  earlier: string[];
}

/** What one stretch of a message adds to its context. */
export interface Span {
  /** They sum to 1. */
  risks: Record<Risk, number>;
  /** They sum to 1. The weight folder's manifest names them. */
  topics: Record<string, number>;
  /** Each is independent of the others. The reader of a version 1 folder has none. */
  cues: Record<string, number>;
}

export interface Screening {
  /** They cover the whole message. There are none if it has nothing that the reader can read. */
  windows: Span[];
  /** The sentences of a long message, in which one sign would otherwise count for little. */
  parts: Span[];
}
