/**
 * Tabs that share one store, for the reply scheduler. Nothing waits on a clock: whatever would take
 * time is parked in `pending`, and the test chooses what happens next.
 */
import pLimit from 'p-limit';
import { actionsOf } from '../../app/chat/scheduler/actions';
import { Scheduler } from '../../app/chat/scheduler/scheduler';
import { onlyFeeling } from '../../common/labels';

/** The rules catch a `crisis`, only the reader catches a `hint`, and a `question` has fixed wording. */
export const kindOf = ({ content }) => content.split(' ')[0];
export const isRisky = (turn) => ['crisis', 'hint'].includes(kindOf(turn));
const SAFETY = { content: 'Are you safe?', source: 'safety' };
const byRules = (turn) => (kindOf(turn) === 'crisis' ? SAFETY : undefined);
const byReader = (turn) =>
  isRisky(turn)
    ? SAFETY
    : kindOf(turn) === 'question'
      ? { content: 'An AI.', source: 'script' }
      : undefined;

export const flush = () => new Promise(setImmediate);

export class Browser {
  stored = [];
  pending = [];
  tabs = [];
  /** Each request that left for the remote model. */
  requests = [];
  /** The reply that each request to a writer turned down. */
  unwanted = [];
  /** What went wrong, as the fakes saw it. */
  wrongs = [];
  isRemoteOn = false;
  count = 0;

  open(conversation = 'first') {
    const tab = new Tab(this, conversation);
    this.tabs.push(tab);
    return tab;
  }

  /** Lets the parked work at `index` go on. A stream that is given `isCut` breaks off. */
  async advance(index = 0, isCut = false) {
    const live = (this.pending = this.pending.filter(({ tab }) => !tab.isClosed));
    live.splice(index % live.length, 1)[0]?.resolve(isCut);
    await flush();
  }

  /** Runs until nothing is left, or only the work that `skips` picks. */
  async settle(skips = () => false) {
    await flush();
    for (let steps = 0; ; steps++) {
      this.pending = this.pending.filter(({ tab }) => !tab.isClosed);
      const index = this.pending.findIndex((each) => !skips(each));
      if (index < 0) return;
      if (steps > 5000) throw new Error('It never settles.');
      await this.advance(index);
    }
  }
}

class Tab {
  isClosed = false;
  /** 0 is nothing, 1 the rules, 2 the reader, and 3 the listener. */
  loaded = 0;
  inOrder = pLimit(1);

  constructor(browser, id) {
    this.browser = browser;
    this.view = this.read(id);
    this.scheduler = new Scheduler({
      conversation: () => this.view,
      gateLevel: () => ['none', 'rules', 'reader', 'reader'][this.loaded],
      writerInUse: (isOnDevice) =>
        browser.isRemoteOn && !isOnDevice
          ? { kind: 'remote', prompt: 'attune' }
          : { kind: 'listener' },
      canWrite: ({ kind }) => this.loaded >= (kind === 'listener' ? 3 : 2),
      addTurn: (id, content) => this.addTurn(id, content),
      amend: (id, change) => this.amend(id, change),
      gateByRules: (turn) => (this.loaded > 0 ? byRules(turn) : undefined),
      gateByReader: (turn, following) => this.gate(turn, following),
      write: (...request) => this.write(...request),
      remember() {},
      pause: () => this.wait('pause'),
    });
    Object.assign(this, actionsOf(this.scheduler));
    this.scheduler.update();
  }

  get state() {
    return this.scheduler.store.getState();
  }

  wait(kind) {
    return new Promise((resolve) => this.browser.pending.push({ tab: this, kind, resolve }));
  }

  read(id) {
    return { id, turns: this.browser.stored.filter(({ conversation }) => conversation === id) };
  }

  show(view) {
    this.view = view;
    this.scheduler.update();
  }

  load(loaded) {
    this.loaded = loaded;
    this.scheduler.update();
  }

  /** The worker dies, and its calls fail. */
  crash() {
    this.crashes = (this.crashes ?? 0) + 1;
    this.load(Math.min(this.loaded, 1));
  }

  switchTo(id) {
    return this.withStorage(() => this.show(this.read(id ?? this.view.id)));
  }

  withStorage(action) {
    return this.inOrder(() => this.wait('storage').then(action));
  }

  tellOthers() {
    for (const tab of this.browser.tabs) if (tab !== this && !tab.isClosed) tab.switchTo();
  }

  addTurn(id, content) {
    return this.withStorage(() => {
      const turn = { id, conversation: this.view.id, sentAt: ++this.browser.count, content };
      this.browser.stored.push(turn);
      this.tellOthers();
      this.show({ ...this.view, turns: [...this.view.turns, turn] });
    });
  }

  amend(id, change) {
    return this.withStorage(() => {
      const { stored, wrongs } = this.browser;
      const { turns } = this.view;
      if (!turns.some((turn) => turn.id === id)) return;
      const index = stored.findIndex((turn) => turn.id === id);
      const before = stored[index];
      const after = (stored[index] = { ...before, ...change(before) });
      const isLight =
        after.reply !== before.reply && after.reply?.content && after.reply.source !== 'safety';
      if (
        isLight &&
        turns.some((each) => each.sentAt > after.sentAt && each.reply?.source === 'safety')
      )
        wrongs.push('a light reply came after a crisis');
      this.tellOthers();
      this.show({ ...this.view, turns: turns.map((turn) => (turn.id === id ? after : turn)) });
    });
  }

  async inWorker(kind) {
    const { crashes } = this;
    const isCut = await this.wait(kind);
    if (crashes !== this.crashes) throw new Error('crashed');
    return isCut;
  }

  async gate(turn, { onFeelings }) {
    if (this.loaded < 2) this.browser.wrongs.push('the reader was used before it had loaded');
    await this.inWorker('gate');
    const reply = byReader(turn);
    if (!reply) onFeelings(onlyFeeling('sad'));
    return reply;
  }

  /** As `requestReply` does, a stop takes effect at once, but only after the gate. */
  async write(turn, { kind }, following, unwanted) {
    this.browser.unwanted.push(unwanted);
    const { signal, onSent, onText } = following;
    if (this.isWriting) this.browser.wrongs.push('two replies at once');
    this.isWriting = true;
    try {
      const guarded = await this.gate(turn, following);
      if (guarded || signal.aborted) return guarded;
      const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
      const sent = kind === 'remote' ? { body: turn.content } : undefined;
      if (sent) onSent(sent);
      if (sent) this.browser.requests.push(turn);
      let content = `${++this.browser.count}:`;
      for (const word of [turn.content, `[${turn.corrected ?? ''}]`, 'end']) {
        const isCut = await Promise.race([aborted, this.inWorker('writer')]);
        if (signal.aborted) return undefined;
        if (isCut && sent) throw new Error('broke off');
        content += ` ${word}`;
        if (word !== 'end') onText(content);
      }
      return { content, source: sent ? 'remote' : 'local', sent };
    } finally {
      this.isWriting = false;
    }
  }
}
