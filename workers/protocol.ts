/** What the page and the worker say to each other, and the messages that a conversation is made of. */
import type { Feelings } from '../models/labels';
import type { BackendName } from '../models/ops/ops';

export type { BackendName };

export const MAX_MESSAGE_CHARACTERS = 8000;

/** Why a message is too long to take, if it is. An emoji counts once. */
export function lengthProblem(text: string): string | undefined {
  if (text.length <= MAX_MESSAGE_CHARACTERS) return undefined;
  const characters = text.replace(/[\u{10000}-\u{10ffff}]/gu, '.').length;
  if (characters <= MAX_MESSAGE_CHARACTERS) return undefined;
  const [found, limit] = [characters, MAX_MESSAGE_CHARACTERS].map((n) => n.toLocaleString('en'));
  return `The message has ${found} characters, and the limit is ${limit}.`;
}

export interface Message {
  role: 'user' | 'assistant';
  content: string;
  /** A user's message that has none is read when it is needed. */
  feelings?: Feelings | undefined;
}

/** `local` is the listener, and `script` is fixed wording. */
export type ReplySource = 'local' | 'script';

export interface Reply {
  content: string;
  source: ReplySource;
  /** The tokens that had to be encoded for this reply, as against found in memory. */
  encodedTokens: number;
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
  | ({ type: 'load' } & LoadOptions)
  | { type: 'reply'; messages: Message[]; seed: number }
  | { type: 'remember'; messages: Message[] };

/** `stop` carries the id of the reply to stop. */
export type Request = { id: number } & (Command | { type: 'stop' });

export type Update =
  | { type: 'progress'; progress: Progress }
  | { type: 'status'; status: Status }
  | { type: 'feelings'; feelings: Feelings }
  | { type: 'text'; text: string };

/** A request gets any number of updates, and then one `done` or `failed`. */
export type Response = { id: number } & (
  | Update
  | { type: 'done'; reply: Reply | undefined }
  | { type: 'failed'; message: string }
);
