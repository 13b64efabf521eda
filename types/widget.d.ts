/** `<attune-chat>`, which `widget.js` defines. The source is compiled against these types. */

export interface AttuneChatAttributes {
  mode?: 'bubble' | 'inline';
  title?: string;
  greeting?: string;
  /** Any CSS colour. */
  accent?: string;
  theme?: 'auto' | 'light' | 'dark';
  position?: 'right' | 'left';
  /** Whose crisis line to offer, such as `GB`. */
  country?: string;
  'help-name'?: string;
  /** A telephone number or an https address. */
  'help-line'?: string;
  'help-hours'?: string;
  'privacy-url'?: string;
  /** Where "Quick exit" takes the visitor. Without it, the page stays. */
  'exit-url'?: string;
  history?: 'on' | 'off';
  /** The base URL of the owner's OpenAI-compatible proxy. */
  endpoint?: string;
  model?: string;
}

export interface AttuneError {
  code: 'attribute' | 'frame' | 'models' | 'send';
  message: string;
}

/** None has a message's text, feeling or risk. None bubbles. */
export interface AttuneChatEventMap {
  ready: CustomEvent<null>;
  open: CustomEvent<null>;
  close: CustomEvent<null>;
  message: CustomEvent<{ role: 'user' | 'assistant' }>;
  error: CustomEvent<AttuneError>;
}

export interface AttuneChatMethods {
  open(): void;
  close(): void;
  /** Opens the chat, and sends a message as the visitor. */
  send(text: string): void;
  /** Erases the conversation. */
  reset(): void;
}

type Listening = <Name extends keyof AttuneChatEventMap>(
  name: Name,
  listener: (event: AttuneChatEventMap[Name]) => void,
  options?: boolean | AddEventListenerOptions,
) => void;

export type AttuneChatElement = {
  addEventListener: Listening;
  removeEventListener: Listening;
} & AttuneChatMethods &
  HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    'attune-chat': AttuneChatElement;
  }
}
