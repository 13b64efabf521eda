/** What every writer is given, and what it gives. `index.ts` lists the writers. */
import type { Message, Reply, Wishes } from '../../common/conversation';
import type { Emotion, Feelings } from '../../common/labels';
import type { Sent } from '../../common/remote/endpoint';
import type { Said, SegmentStore } from '../memory/segment-memory';
import type { Runtime } from '../weights/runtime';
import type { Paper } from './paper/pair';

export type Utterance = Said & Pick<Message, 'source'>;

/** What a writer may know. The safety gate has screened all of it. */
export interface Context {
  /** Oldest first, without the crisis protocol's turns. */
  transcript: Utterance[];
  /** What the person has asked Attune to know, in their own words. */
  notes: string[];
  /** All that those were chosen from. They are unscreened, and only for telling when one has changed. */
  allNotes?: string[] | undefined;
  wishes: Wishes;
  /** Tells this conversation from others, for a writer that keeps something for each. */
  conversation?: string | undefined;
}

/** A context whose transcript ends with the message to answer. */
export interface WriterInput extends Context {
  /** That message's feelings, as they were read or as the person corrected them. */
  feelings: Feelings;
  isCorrected: boolean;
  /** The likeliest emotion in its text. */
  emotion: Emotion;
}

export interface WriteOptions {
  /** With one, the same input gets the same reply, however fast the device is. */
  seed?: number | undefined;
  signal?: AbortSignal | undefined;
  /** The reply that this one is to replace. */
  unwanted?: string | undefined;
  /** Called just before a request leaves the device. */
  onSent?: ((sent: Sent) => void) | undefined;
  /** For a writer that streams: the whole of the reply so far, each time that it has grown. */
  onText?: ((text: string) => void) | undefined;
}

export interface RememberOptions {
  /** After a stop, a later call goes on from what was done. */
  signal?: AbortSignal | undefined;
  /** The last message is still being typed, so nothing of it may be stored. */
  isDraft?: boolean | undefined;
}

/** `Settings` is whatever the choice of this writer carries besides its `kind`. */
export interface Writer<Settings = object> {
  /** Gives nothing if it is stopped. */
  write(input: WriterInput, options: WriteOptions, settings: Settings): Promise<Reply | undefined>;
  /** Takes in a conversation while the person reads or types, so that the next reply comes sooner. */
  remember?(context: Context, options?: RememberOptions): Promise<void>;
}

/** What writers are made from. */
export interface WriterDependencies {
  runtime: Runtime;
  /** Where segment memory is kept between visits, if anywhere. */
  store?: SegmentStore | undefined;
  /** The paper's weight set, where there is one to load. */
  paper?: Paper | undefined;
}
