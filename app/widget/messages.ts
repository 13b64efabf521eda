/** What the element and its frame say to each other. */
import type { AttuneChatAttributes, AttuneError } from '../../types/widget';

export const ATTRIBUTES = [
  'mode',
  'title',
  'greeting',
  'accent',
  'theme',
  'position',
  'country',
  'help-name',
  'help-line',
  'help-hours',
  'privacy-url',
  'exit-url',
  'history',
  'endpoint',
  'model',
] as const satisfies (keyof AttuneChatAttributes)[];

/** The attributes as the owner wrote them, which may be anything. */
export type Options = Partial<Record<(typeof ATTRIBUTES)[number], string | undefined>>;

export type ToFrame =
  | { type: 'options'; options: Options }
  | { type: 'send'; text: string }
  /** Until `show`, the frame fetches no model. */
  | { type: 'show' | 'focus' | 'reset' }
  /** The chat has opened over the whole page, as on a phone. */
  | { type: 'cover' };

/** Nothing that a person has written or that was read in it may ever be added here. */
export type ToHost =
  | { type: 'hello' | 'ready' | 'close' | 'exit' }
  | { type: 'message'; role: 'user' | 'assistant' }
  | ({ type: 'error' } & AttuneError);

/** Each message is `{attune: …}`, to tell it from the others that a page gets. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the other side is ours
export function opened<Message>(
  event: MessageEvent,
  from: Window | null | undefined,
  origin: string,
): Message | undefined {
  if (!from || event.source !== from || event.origin !== origin) return undefined;
  return (event.data as { attune?: Message } | null)?.attune;
}
