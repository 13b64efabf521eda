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

export interface Classified {
  /** Probabilities that sum to 1. */
  feelings: Record<Feeling, number>;
  group: Group;
  /** Probabilities, each independent of the others. */
  emotions: Record<Emotion, number>;
  risk: 'none' | 'concern' | 'crisis';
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

export interface Reply {
  role: 'assistant';
  content: string;
  /** The listener, a remote model, the crisis protocol, or other fixed wording. */
  source: 'local' | 'remote' | 'safety' | 'script';
  /** Answers that you can offer as buttons. Send the one that is chosen, word for word. */
  choices?: string[];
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
  /** In a browser, WebGPU is used where there is a hardware adapter. Node has only WebAssembly. */
  backend?: 'webgpu' | 'wasm' | undefined;
  onProgress?: ((progress: { loadedBytes: number; totalBytes: number }) => void) | undefined;
}

/** One can be loaded at a time in a thread, and holds any number of conversations. */
export function load(options?: LoadOptions): Promise<Attune>;
