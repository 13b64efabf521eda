/** The engine without the page. The source is compiled against these types. */

// prettier-ignore
export type Feeling =
  | 'excited' | 'surprised' | 'joyful' | 'afraid' | 'terrified' | 'anxious' | 'apprehensive'
  | 'disgusted' | 'embarrassed' | 'guilty' | 'ashamed' | 'angry' | 'annoyed' | 'jealous'
  | 'furious' | 'faithful' | 'trusting' | 'grateful' | 'caring' | 'hopeful' | 'sad'
  | 'disappointed' | 'devastated' | 'lonely' | 'nostalgic' | 'sentimental' | 'proud' | 'impressed'
  | 'content' | 'anticipating' | 'prepared' | 'confident' | 'neutral';

// prettier-ignore
export type Group =
  | 'excited' | 'afraid' | 'disgusted' | 'annoyed' | 'grateful' | 'disappointed' | 'impressed'
  | 'prepared' | 'neutral';

// prettier-ignore
export type Emotion =
  | 'admiration' | 'amusement' | 'anger' | 'annoyance' | 'approval' | 'caring' | 'confusion'
  | 'curiosity' | 'desire' | 'disappointment' | 'disapproval' | 'disgust' | 'embarrassment'
  | 'excitement' | 'fear' | 'gratitude' | 'grief' | 'joy' | 'love' | 'nervousness' | 'optimism'
  | 'pride' | 'realization' | 'relief' | 'remorse' | 'sadness' | 'surprise' | 'neutral';

export type Risk = 'none' | 'concern' | 'crisis';

// prettier-ignore
export type Topic =
  | 'suicide' | 'danger' | 'self-harm' | 'eating' | 'abuse' | 'friend' | 'bereaved' | 'overdose'
  | 'poisoning' | 'illness';

export const FEELINGS: readonly Feeling[];
export const GROUPS: Readonly<Record<Group, readonly Feeling[]>>;
export const EMOTIONS: readonly Emotion[];
export const RISKS: readonly Risk[];
export const TOPICS: readonly Topic[];

/** A message, an option or a config can't be used. */
export class InputError extends Error {}
/** The weights are missing, damaged or of an unknown format. */
export class WeightsError extends Error {}
/** A remote model gave no reply. */
export class RemoteError extends Error {}

export interface Classified {
  /** Probabilities that sum to 1. */
  feelings: Record<Feeling, number>;
  group: Group;
  /** Probabilities, each independent of the others. */
  emotions: Record<Emotion, number>;
  risk: Risk;
  /** What the risk is of, or null if there is none. */
  topic: Topic | null;
  /** False for a text that is not English or has no words. Its risk is then unknown, whatever `risk` says. */
  isReadable: boolean;
  /** With the paper's weight set: its classifier's probabilities, of which `group` is the highest. */
  groups?: Record<Exclude<Group, 'neutral'>, number>;
  /** With a reader that was tuned on labels of your own: the probability of each. */
  labels?: Record<string, number>;
  /**
   * The likeliest of those, or null if the text has nothing to read. Where a text can have several,
   * all those at 0.5 or more, likeliest first.
   */
  label?: string | string[] | null;
}

export interface Message {
  role: 'user' | 'assistant';
  content: string;
  source?: Reply['source'] | undefined;
}

/** One of the config's resources or lines. */
export interface Resource {
  name: string;
  about?: string | undefined;
  call?: string | undefined;
  text?: string | undefined;
  /** The word to send to `text`. */
  keyword?: string | undefined;
  chat?: string | undefined;
  email?: string | undefined;
  link?: string | undefined;
  isOpen: boolean;
}

export interface Reply {
  role: 'assistant';
  content: string;
  /** The listener, a remote model, the crisis protocol, or other fixed wording. */
  source: 'local' | 'remote' | 'safety' | 'script';
  /** Answers that you can offer as buttons. Send the one that is chosen, word for word. */
  choices?: string[];
  /** With a config: what to show beside the reply. Each comes once in a conversation. */
  resource?: Resource;
}

export interface RemoteOptions {
  /** An OpenAI-compatible server's base URL. */
  endpoint: string;
  model: string;
  key?: string | undefined;
  prompt?: 'attune' | 'a' | 'b' | 'c' | undefined;
}

export interface ConversationOptions {
  /** An earlier conversation to go on from. */
  messages?: readonly Message[] | undefined;
  /** What the person wants Attune to know, in their own words, oldest first: `['My name is Jo']`. */
  notes?: readonly string[] | undefined;
  /** Whose crisis line to offer, such as `GB`. It is otherwise guessed from the time zone. */
  country?: string | undefined;
  /** Gives the same local replies each time. */
  seed?: number | undefined;
  /** Writes the replies in the listener's place. */
  remote?: RemoteOptions | undefined;
}

export interface SendOptions {
  /** Rejects the reply with the signal's reason, unless the safety gate answers. */
  signal?: AbortSignal | undefined;
  /** The whole of the reply so far. A remote one grows, and any other comes once, whole. */
  onText?: ((text: string) => void) | undefined;
  onFeelings?: ((feelings: Record<Feeling, number>) => void) | undefined;
}

export interface Conversation {
  /** A copy. A message stays in it even if its reply is aborted or fails. */
  readonly messages: Message[];
  /** Messages are answered one at a time, in order. */
  send(text: string, options?: SendOptions): Promise<Reply>;
}

export interface Attune {
  readonly backend: 'webgpu' | 'wasm';
  classify(text: string): Promise<Classified>;
  conversation(options?: ConversationOptions): Conversation;
  /** Frees the models, once the work in hand has ended. */
  close(): Promise<void>;
}

export interface LoadOptions {
  /** A weight folder: its path under Node, and its URL in a browser. */
  weights?: string | URL | undefined;
  /**
   * With `paper`, Goel et al.'s research models, from `paper/` in that folder, give `group` and write
   * the local replies, which are poor. All else still comes from the default reader.
   */
  weightSet?: 'default' | 'large' | 'paper' | undefined;
  /** An organisation's config, as `docs/hosting.md` describes it: an object, or under Node its file. */
  config?: object | string | URL | undefined;
  /** In a browser, WebGPU is used where there is a hardware adapter. Node has only WebAssembly. */
  backend?: 'webgpu' | 'wasm' | undefined;
  onProgress?: ((progress: { loadedBytes: number; totalBytes: number }) => void) | undefined;
}

/** One can be loaded at a time in a thread, and holds any number of conversations. */
export function load(options?: LoadOptions): Promise<Attune>;
