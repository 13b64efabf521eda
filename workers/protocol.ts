/** What the page and the worker say to each other, and the messages that a conversation is made of. */
import type { Emotion, Feelings, PaperGroup } from '../models/labels';
import type { BackendName } from '../models/ops/ops';
import type { Endpoint, Remote, Sent } from './remote/endpoint';
import type { Site } from './safety/site';

export type { BackendName };

/** The worker's two caches. The page may delete either. */
export const MEMORY_DATABASE = 'attune-memory';
export const WEIGHT_CACHE = 'attune-weights-v1';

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
}

export interface Reply {
  content: string;
  source: (typeof REPLY_SOURCES)[number];
  /** Absent outside the protocol, and on the reply that leaves it. */
  place?: Place | undefined;
  /** Set when every candidate was dropped. */
  atALoss?: true;
  /** The tokens that had to be encoded for this reply, as against found in memory. */
  encodedTokens?: number;
  /** What a remote model was asked. */
  sent?: Sent | undefined;
  /** Set when a remote reply ran into a limit on its length. */
  cutShort?: true | undefined;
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
}

/** What the written replies must be true of. */
export interface Setting {
  /** One of `COUNTRIES`, whose crisis line is offered. */
  country: string;
  /** Where the conversation is stored. */
  kept: 'in-browser' | 'in-widget' | 'in-tab' | 'nowhere';
  /** Whether the page around the widget is able to read it. */
  isExposed?: boolean;
  /** Whether a remote model writes the replies, or has been sent any of the conversation. */
  isRemote?: boolean;
}

export interface Progress {
  loadedBytes: number;
  totalBytes: number;
  /** Known once the download has run long enough to have a speed. */
  secondsLeft: number | undefined;
  /** Whether the last attempt at a file failed, and another is coming. */
  retrying: boolean;
}

/** How the models are running. It changes if the worker has to fall back. */
export interface Status {
  backend: BackendName;
  /** Why it is not WebGPU. */
  fallbackReason: string | undefined;
  /** False if the browser would not keep the weights, so that the next visit downloads them. */
  cached: boolean;
}

export interface LoadOptions {
  /** The weight folder's address, ending in a slash. */
  weightsUrl: string;
  /** With none, WebGPU on a hardware adapter, and otherwise WebAssembly. */
  backend: BackendName | undefined;
}

export type Command =
  | ({ type: 'load'; site?: Site | undefined } & LoadOptions)
  | {
      type: 'reply';
      messages: Message[];
      seed: number;
      setting: Setting;
      unwanted?: string | undefined;
      /** Writes the reply in the listener's place. */
      remote?: Remote | undefined;
      /** With no remote model, the paper's pair does. It is fetched if need be. */
      isPaper?: boolean;
    }
  | { type: 'load-paper' }
  | { type: 'guard'; messages: Message[]; setting: Setting }
  | { type: 'remember'; messages: Message[]; setting: Setting }
  | { type: 'forget' }
  | { type: 'emotion'; text: string }
  | { type: 'list-models'; endpoint: Endpoint }
  | { type: 'test-model'; endpoint: Endpoint; model: string };

/** What each command gives. A reply that was stopped gives nothing, as does a gate that lets by. */
export interface Results {
  load: undefined;
  /** Whether the browser has kept it. */
  'load-paper': boolean;
  reply: Reply | undefined;
  guard: Reply | undefined;
  remember: undefined;
  forget: undefined;
  emotion: Emotion;
  'list-models': string[];
  'test-model': undefined;
}

export type Result = Results[Command['type']];

/** `stop` carries the id of the reply to stop. */
export type Request = { id: number } & (Command | { type: 'stop' });

export type Update =
  | { type: 'progress'; progress: Progress }
  | { type: 'reader-ready' }
  | { type: 'status'; status: Status }
  | { type: 'feelings'; feelings: Feelings }
  | { type: 'sent'; sent: Sent }
  | { type: 'text'; text: string };

/** A request gets any number of updates, and then one `done` or `failed`. */
export type Response = { id: number } & (
  Update | { type: 'done'; result: Result } | { type: 'failed'; message: string }
);
