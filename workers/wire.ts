/** What the page and the worker say to each other. */
import type { Message, Reply } from '../common/conversation';
import type { Emotion, Feelings } from '../common/labels';
import type { BackendName } from '../models/ops/ops';
import type { Endpoint, Sent } from '../common/remote/endpoint';
import type { Site } from '../safety/site';
import type { TurnSettings } from './dialogue/dialogue';
import type { WriterChoice } from './writers';

export type { BackendName, TurnSettings, WriterChoice };

/** The worker's two caches. The page may delete either. */
export const MEMORY_DATABASE = 'attune-memory';
export const WEIGHT_CACHE = 'attune-weights-v1';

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
  threads: number;
  /** Why it is not WebGPU. */
  fallbackReason: string | undefined;
  /** False if the browser would not keep the weights, so that the next visit downloads them. */
  cached: boolean;
}

/** The large listener, on a site that has it. */
export interface LargeOffer {
  bytes: number;
  /** Those that this browser has yet to download. */
  missingBytes: number;
}

/** What a chat needs that is not in the cache. */
export interface Missing {
  bytes: number;
  lacksListener: boolean;
}

export interface LoadOptions {
  /** The weight folder's address, ending in a slash. */
  weightsUrl: string;
  /** With none, WebGPU on a hardware adapter, and otherwise WebAssembly. */
  backend: BackendName | undefined;
  /** Whether the folder's large listener takes the standard one's place. */
  isLarge?: boolean;
  /** An organisation's lines and protocol. */
  site?: Site | undefined;
}

export type Command =
  | ({ type: 'load-readers' } & LoadOptions)
  | { type: 'fetch-listener' }
  | { type: 'load-listener' }
  | { type: 'find-large' }
  | { type: 'fetch-large' }
  | { type: 'remove-large' }
  | ({
      type: 'reply';
      messages: Message[];
      seed?: number | undefined;
      unwanted?: string | undefined;
    } & TurnSettings)
  | { type: 'load-paper' }
  | ({ type: 'script'; messages: Message[] } & TurnSettings)
  | ({ type: 'remember'; messages: Message[]; isDraft?: boolean } & TurnSettings)
  | { type: 'forget' }
  | { type: 'screen-note'; text: string }
  | { type: 'emotion'; text: string }
  | { type: 'list-models'; endpoint: Endpoint }
  | { type: 'test-model'; endpoint: Endpoint; model: string };

/** What each command gives. A reply that was stopped gives nothing, as does a gate that lets by. */
export interface Results {
  'load-readers': Missing;
  'fetch-listener': undefined;
  'load-listener': undefined;
  'find-large': LargeOffer | undefined;
  'fetch-large': undefined;
  'remove-large': undefined;
  /** Whether the browser has kept it. */
  'load-paper': boolean;
  reply: Reply | undefined;
  script: Reply | undefined;
  remember: undefined;
  forget: undefined;
  /** Whether it is kept from every writer. */
  'screen-note': boolean;
  emotion: Emotion;
  'list-models': string[];
  'test-model': undefined;
}

export type Result = Results[Command['type']];

/** `stop` carries the id of the reply to stop. */
export type Request = { id: number } & (
  Command | { type: 'stop' } | { type: 'secret'; secret: string | undefined }
);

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
