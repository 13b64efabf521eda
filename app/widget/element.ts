/** `widget.js`: defines `<attune-chat>`, a frame around the chat. It uses no inline style or markup. */
import type { AttuneChatEventMap, AttuneChatMethods } from '../../types/widget';
import { paintAccent } from './accent';
import { isWebAddress } from './addresses';
import css from './element.css?inline';
import { standIn } from './stand-in';
import { ATTRIBUTES, opened, type Options, type ToFrame, type ToHost } from './messages';

/** An export declares this around the script, with the config's name, colour and so on. */
declare const attuneDefaults: Options | undefined;
const DEFAULTS = typeof attuneDefaults === 'undefined' ? {} : attuneDefaults;

const TAG = 'attune-chat';
// The build wraps this in a classic script. A module is not told where it came from.
if (!document.currentScript) throw new Error(`<${TAG}>: load widget.js without type="module".`);
const FRAME = new URL('embed.html', (document.currentScript as HTMLScriptElement).src);
const HOST = location.protocol === 'file:' ? 'null' : location.origin;
const PATIENCE_MS = 30_000;
/** A frame that is blocked or offline loads too, and only its silence afterwards tells. */
const HELLO_MS = 2000;
/** Where an open bubble fills the screen, as in `element.css`. */
const SMALL_SCREEN = matchMedia('(max-width: 480px), (max-height: 480px)');
const ICONS = { closed: 'M4 4h16v12H10l-6 5z', open: 'M5 5l14 14M19 5L5 19' };

const shape = (name: string): SVGElement =>
  document.createElementNS('http://www.w3.org/2000/svg', name);

/** The slots and places of the elements on the page. */
const taken = new Set<string>();

class AttuneChat extends HTMLElement implements AttuneChatMethods {
  static observedAttributes = ATTRIBUTES;

  readonly #box = document.createElement('div');
  readonly #launcher = this.#box.appendChild(document.createElement('button'));
  readonly #icon = shape('path');
  readonly #root = this.attachShadow({ mode: 'open' });
  #frame: HTMLIFrameElement | undefined;
  /** Whether the frame has said hello. Until then, what is meant for it waits. */
  #isLive = false;
  #waiting: ToFrame[] = [];
  #standIn: HTMLElement | undefined;
  /** Names its conversation, unless it has an id. Bubbles and inline widgets are numbered apart. */
  #slot = '';
  /** Its number among all widgets, which was its slot in version 0.1.0. */
  #place = '';
  /** Whether an inline one has been seen or used, and so needs the models. */
  #isWanted = false;
  #isOpen = false;
  #opener: Element | null = null;
  #connection: AbortController | undefined;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#box);
    // Or the element's own title would show as a tooltip over all of it.
    this.#box.title = '';
    const svg = this.#launcher.appendChild(shape('svg'));
    svg.setAttribute('viewBox', '0 0 24 24');
    svg.append(this.#icon);
    this.#launcher.type = 'button';
    this.#launcher.onclick = () => {
      this[this.#isOpen ? 'close' : 'open']();
    };
  }

  get #isInline(): boolean {
    return this.#options().mode?.toLowerCase() === 'inline';
  }

  get #isCovering(): boolean {
    return this.#isOpen && this.#isLive && !this.#isInline && SMALL_SCREEN.matches;
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    this.#place = this.#take('');
    const onScreen = new IntersectionObserver((entries) => {
      if (this.#isInline && entries.some(({ isIntersecting }) => isIntersecting)) this.open();
    });
    onScreen.observe(this);
    signal.onabort = () => {
      onScreen.disconnect();
    };
    addEventListener(
      'focusin',
      ({ target }) => {
        if (this.#isCovering && target !== this) this.#frame?.focus();
      },
      { signal },
    );
    addEventListener(
      'keydown',
      ({ key }) => {
        if (key === 'Escape') this.close();
      },
      { signal },
    );
    addEventListener(
      'message',
      (event) => {
        this.#receive(opened(event, this.#frame?.contentWindow, FRAME.origin));
      },
      { signal },
    );
    for (const name of ['resize', 'scroll'])
      visualViewport?.addEventListener(
        name,
        () => {
          this.#fit();
        },
        { signal },
      );
    this.#update();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    for (const name of [this.#slot, this.#place]) taken.delete(name);
    this.#slot = '';
    this.close();
    this.#unload();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now || !this.#connection) return;
    if (name === 'history') this.#unload();
    this.#update();
  }

  open(): void {
    if (this.#isInline) {
      this.#isWanted = true;
      this.#update();
    }
    if (this.#isOpen || this.#isInline) return;
    this.#isOpen = true;
    if (this.#standIn) this.#reload();
    this.#update();
    if (SMALL_SCREEN.matches) this.#post({ type: 'cover' });
    // The focus moves only for something that the person has just done, and that was not typing.
    const isTyping = document.activeElement?.matches(':read-write');
    if (!isTyping && (navigator.userActivation as UserActivation | undefined)?.isActive) {
      this.#opener = document.activeElement;
      this.#frame?.focus({ preventScroll: true });
      this.#post({ type: 'focus' });
    }
    this.#emit('open', null);
  }

  close(): void {
    this.#close(this.#root.activeElement !== null);
  }

  #close(hadFocus: boolean): void {
    if (!this.#isOpen) return;
    const opener = this.#opener;
    this.#isOpen = false;
    this.#opener = null;
    this.#update();
    const isElsewhere =
      opener instanceof HTMLElement &&
      opener.isConnected &&
      opener !== this &&
      opener !== document.body;
    if (hadFocus) (isElsewhere ? opener : this.#launcher).focus({ preventScroll: true });
    this.#emit('close', null);
  }

  send(text: string): void {
    if (typeof text !== 'string' || !text.trim()) throw new TypeError('send() takes some text.');
    this.open();
    this.#post({ type: 'send', text });
  }

  reset(): void {
    this.#post({ type: 'reset' });
  }

  #emit<Name extends keyof AttuneChatEventMap>(
    name: Name,
    detail: AttuneChatEventMap[Name]['detail'],
  ): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #options(): Options {
    return Object.fromEntries(
      ATTRIBUTES.map((name) => [name, this.getAttribute(name)?.trim() || DEFAULTS[name]]),
    );
  }

  /** Takes the first free name that is `prefix` and a number. */
  #take(prefix: string): string {
    let number = 0;
    while (taken.has(`${prefix}${number}`)) number++;
    taken.add(`${prefix}${number}`);
    return `${prefix}${number}`;
  }

  #update(): void {
    const kind = this.#isInline ? 'inline-' : 'bubble-';
    if (this.#connection && !this.#frame && !this.#slot.startsWith(kind)) {
      taken.delete(this.#slot);
      this.#slot = this.#take(kind);
    }
    const options = this.#options();
    const { title = 'Attune', accent, position } = options;
    const states = {
      bubble: !this.#isInline,
      left: position?.toLowerCase() === 'left',
      open: this.#isOpen,
      live: this.#isLive,
    };
    for (const [name, is] of Object.entries(states)) this.#box.classList.toggle(name, is);
    paintAccent(this.#box, accent);
    this.#icon.setAttribute('d', ICONS[this.#isOpen ? 'open' : 'closed']);
    this.#launcher.setAttribute(
      'aria-label',
      `${this.#isOpen ? 'Close' : 'Open'} the chat: ${title}`,
    );
    this.#launcher.setAttribute('aria-expanded', String(this.#isOpen));
    if (this.#isLive) this.#post({ type: 'options', options });
    if (this.#isOpen || this.#isWanted) this.#post({ type: 'show' });
    else if (this.#isInline && !this.#frame && this.#connection) this.#load();
    if (this.#frame) this.#frame.title = title;
  }

  /** iOS lays its keyboard over the page, and a frame can't tell. */
  #fit(): void {
    const { height, offsetTop, scale = 1 } = visualViewport ?? {};
    this.#box.style.setProperty('--height', height && scale <= 1.01 ? `${height}px` : null);
    this.#box.style.setProperty('--top', offsetTop && scale <= 1.01 ? `${offsetTop}px` : null);
  }

  #post(message: ToFrame): void {
    // The person may have gone on to something else while the frame loaded.
    if (message.type === 'focus' && this.#root.activeElement !== this.#frame) return;
    if (this.#isLive) this.#frame?.contentWindow?.postMessage({ attune: message }, FRAME.origin);
    else this.#waiting.push(message);
    if (!this.#frame && this.#connection) this.#load();
  }

  #load(): void {
    const frame = (this.#frame = document.createElement('iframe'));
    const names = this.id ? { slot: `#${this.id}` } : { slot: this.#slot, place: this.#place };
    frame.src = `${FRAME.href}#${new URLSearchParams({ host: HOST, ...names }).toString()}`;
    // Chrome lets a frame reach a proxy on an intranet only if its page allows that.
    frame.allow = `clipboard-write${this.#options().endpoint ? '; local-network-access' : ''}`;
    frame.referrerPolicy = 'no-referrer';
    frame.title = this.#options().title ?? 'Attune';
    this.#box.append(frame);
    if (FRAME.origin === HOST)
      console.warn(
        `<${TAG}>: widget.js is on this page's own origin, so this page can read the chat, and visitors are told so. Serve it from another.`,
      );
    const giveUp = (): void => {
      if (this.#frame !== frame || this.#isLive || this.#standIn) return;
      this.#standIn = standIn(this.#options(), () => {
        this.#reload();
      });
      frame.before(this.#standIn);
      const message = `The chat did not load. Check that ${FRAME.href} is there, and that frame-src allows it.`;
      this.#receive({ type: 'error', code: 'frame', message });
    };
    setTimeout(giveUp, PATIENCE_MS);
    frame.onload = () => setTimeout(giveUp, HELLO_MS);
  }

  /** What was waiting for the frame goes to the new one. */
  #reload(): void {
    const waiting = this.#waiting;
    this.#unload();
    this.#waiting = waiting;
    this.#load();
  }

  #removeStandIn(): void {
    this.#standIn?.remove();
    this.#standIn = undefined;
  }

  #unload(): void {
    this.#removeStandIn();
    this.#frame?.remove();
    this.#frame = undefined;
    this.#isLive = false;
    this.#waiting = [];
  }

  #receive(message: ToHost | undefined): void {
    switch (message?.type) {
      case 'hello':
        this.#isLive = true;
        this.#removeStandIn();
        this.#update();
        for (const waiting of this.#waiting.splice(0)) this.#post(waiting);
        return;
      case 'close':
        // A frame in another process can say this before the page has heard that it took the focus.
        this.#close(true);
        return;
      case 'exit': {
        const { 'exit-url': url = '' } = this.#options();
        if (isWebAddress(url)) location.replace(url);
        return;
      }
      case 'ready':
        this.#emit('ready', null);
        return;
      case 'message':
        this.#emit('message', { role: message.role });
        return;
      case 'error':
        console.warn(`<${TAG}>: ${message.message}`);
        this.#emit('error', { code: message.code, message: message.message });
    }
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, AttuneChat);
