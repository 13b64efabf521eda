/** The messages that a conversation is made of, and their limit. */
import type { Feelings, PaperGroup } from './labels';
import type { Sent } from './remote/endpoint';

export const MAX_MESSAGE_CHARACTERS = 8000;

/** Why a message is too long to take, if it is. An emoji counts once. */
export function lengthProblem(text: string): string | undefined {
  if (text.length <= MAX_MESSAGE_CHARACTERS) return undefined;
  const characters = text.replace(/[\u{10000}-\u{10ffff}]/gu, '.').length;
  if (characters <= MAX_MESSAGE_CHARACTERS) return undefined;
  const [found, limit] = [characters, MAX_MESSAGE_CHARACTERS].map((n) => n.toLocaleString('en'));
  return `The message has ${found} characters, and the limit is ${limit}.`;
}

/** The listener, a remote model, the crisis protocol, and other fixed wording. */
export const REPLY_SOURCES = ['local', 'remote', 'safety', 'script'] as const;

/** Where a conversation stands in the crisis protocol. */
export interface Place {
  path: string;
  step: string;
  /** The steps taken so far. */
  done: string[];
  /** The turns in a row that have shown no risk, since the path's agenda ended. */
  calm: number;
  /**
   * Set while this may be a false alarm. A writer then takes the conversation back, first message and
   * all, when the person talks on calmly, or only when they say that it is a mistake.
   */
  handBack?: 'when-calm' | 'when-asked' | undefined;
  /** No trouble has been named, so no numbers are pinned in view. */
  isQuiet?: true | undefined;
}

/**
 * What the companion took a message for: a request, something that the person told of themselves, a
 * phrase that an exercise called for, or a bare answer such as a tap.
 */
export const TAKEN_AS = ['request', 'own-words', 'phrase', 'answer'] as const;

/** What a written reply is part of, outside the crisis protocol: an exercise, or one answer. */
export interface Activity {
  name: string;
  /** Where an exercise stands. Absent once it has been left. */
  step?: string | undefined;
  /** What the person has written in it so far, by the name that its step keeps it under. */
  lists?: Record<string, string[]> | undefined;
  /** Whether the step's hint has been given. */
  isHinted?: true | undefined;
  /** Absent if it took nothing from the message. */
  took?: (typeof TAKEN_AS)[number] | undefined;
}

export interface Reply {
  content: string;
  source: (typeof REPLY_SOURCES)[number];
  /** Absent outside the protocol, and on the reply that leaves it. */
  place?: Place | undefined;
  /** Answers that can be tapped. A tap sends its words as the next message. */
  choices?: string[] | undefined;
  activity?: Activity | undefined;
  /** The exercise that is offered beside a writer's reply. */
  offer?: string | undefined;
  /** The name of the organisation's resource or line whose card goes beside it. */
  resource?: string | undefined;
  /** Those that hold from this reply on. */
  wishes?: Wishes | undefined;
  /** The feelings in a message that may be a false alarm, which count if it is handed back. */
  heldFeelings?: Feelings | undefined;
  /** Set when every candidate was dropped. */
  atALoss?: true;
  /** The tokens that were encoded since the last reply, as against found in memory. */
  encodedTokens?: number;
  /** What a remote model was asked. */
  sent?: Sent | undefined;
  /** Set when it did not reach its end. Unless it was `interrupted`, it ran into a limit on length. */
  cutShort?: true | undefined;
  /** Set when its stream was cut, by the network, a reload or a change of conversation. */
  interrupted?: true | undefined;
  /** Set when the paper's pair wrote it, with the group that it answered. */
  paper?: { group: PaperGroup } | undefined;
}

export interface Message {
  role: 'user' | 'assistant';
  content: string;
  /** A user's message that has none is read when it is needed. */
  feelings?: Feelings | undefined;
  /** Whether those feelings were chosen, as against read. */
  isCorrected?: boolean | undefined;
  /** When a user's message was sent, in milliseconds. */
  sentAt?: number | undefined;
  source?: Reply['source'] | undefined;
  place?: Place | undefined;
  choices?: string[] | undefined;
  activity?: Activity | undefined;
  offer?: string | undefined;
  resource?: string | undefined;
  wishes?: Wishes | undefined;
}

/** How the person has asked to be answered, for the rest of a conversation. */
export interface Wishes {
  /** "Just listen", or "help me think". */
  mode?: 'listen' | 'think' | undefined;
  /** "Stop asking questions". */
  noQuestions?: boolean | undefined;
}

/** Facts that the fixed wording states: the country, where the words are stored, and who can read them. */
export interface Setting {
  /** One of `COUNTRIES`, whose crisis line is offered. */
  country: string;
  /** When the person chose that country. With none, it is a guess. */
  countryChosenAt?: number | undefined;
  /** Where the conversation is stored. */
  kept: 'in-browser' | 'in-widget' | 'in-tab' | 'nowhere';
  /** Whether the page around the widget is able to read it. */
  isExposed?: boolean;
  /** Whether a remote model writes the replies, or has been sent any of the conversation. */
  isRemote?: boolean;
}
