/** Takes the steps that `decide.ts` chooses. It reaches the page only through its `World`. */
import { createStore } from 'zustand/vanilla';
import type { Reply } from '../../../common/conversation';
import { messageOf } from '../../../common/errors';
import type { Feelings } from '../../../common/labels';
import type { WriterChoice } from '../../../workers/wire';
import type { Turn } from '../../storage/records';
import type { Following } from '../request';
import { IDLE, isObsolete, nextStep, tidied, type RepliesState, type Writing } from './decide';
import { ReplySaver } from './saver';
import type { GateLevel, World } from './world';

type TurnFields = Pick<RepliesState, 'due' | 'retries' | 'screened' | 'failures'>;

/** The reason for an abort that the person asked for, which is recorded on the reply. */
const STOPPED = 'stopped';

export class Scheduler {
  readonly store = createStore<RepliesState>(() => IDLE);
  private writing: AbortController | undefined;
  private conversation: string | undefined;
  private gateLevel: GateLevel = 'none';

  constructor(readonly world: World) {}

  /** Call it after any change in the world. It starts whatever can now be started. */
  update(): void {
    const { store, world } = this;
    this.noticeChanges();
    const { turns } = world.conversation();
    store.setState((state) => tidied(state, turns));
    const state = store.getState();
    if (state.writing && isObsolete(state.writing, turns)) this.cancel();

    const step = nextStep(state, world);
    if (step?.type === 'write') void this.write(step.turn, step.writer);
    else if (step) void this.screen(step.turn, step.type);
  }

  /** Sets what is known about one turn. */
  note(id: string, fields: { [Name in keyof TurnFields]?: TurnFields[Name][string] }): void {
    this.store.setState((state) => {
      const changed = Object.entries(fields).map(([name, value]) => [
        name,
        { ...state[name as keyof TurnFields], [id]: value },
      ]);
      return Object.fromEntries(changed) as Partial<TurnFields>;
    });
  }

  stop(): void {
    this.writing?.abort(STOPPED);
  }

  /** Ends the reply under way without marking it as stopped. */
  cancel(): void {
    this.writing?.abort();
  }

  private noticeChanges(): void {
    const { id, turns } = this.world.conversation();
    if (id !== this.conversation) {
      this.conversation = id;
      // A turn that is left unanswered is found again if the person goes back to it.
      const found = turns.flatMap((turn) => (turn.reply ? [] : [[turn.id, 'found'] as const]));
      this.store.setState(({ due }) => ({
        due: { ...due, ...Object.fromEntries(found) },
        retries: {},
        screened: {},
      }));
    }
    const level = this.world.gateLevel();
    if (level === this.gateLevel) return;
    this.gateLevel = level;
    // A reader that has just loaded may see what the rules missed, and ends a crash's failures.
    this.store.setState({ screened: {}, ...(level === 'reader' && { failures: {} }) });
  }

  private saveFeelings({ id, content }: Turn, feelings: Feelings): void {
    void this.world.amend(id, (now) =>
      now.content === content && !now.feelings ? { feelings } : undefined,
    );
  }

  private async screen(turn: Turn, step: 'screen' | 'cover'): Promise<void> {
    this.store.setState({ isScreening: true });
    this.note(turn.id, { screened: turn.content });
    try {
      if (step === 'cover') {
        const covered = { content: '', source: 'safety', stopped: false } as const;
        await this.world.amend(turn.id, (now) => (now.reply ? undefined : { reply: covered }));
        return;
      }
      const reply = await this.askGate(turn);
      if (reply) await new ReplySaver(this.world, turn).finish(reply);
    } finally {
      this.store.setState({ isScreening: false });
      this.update();
    }
  }

  private async askGate(turn: Turn): Promise<Reply | undefined> {
    const { world } = this;
    if (this.gateLevel !== 'reader') return world.gateByRules(turn);
    // The reader shares the worker with the listener, so a plain crisis ends the listener's work first.
    if (this.writing && world.gateByRules(turn)?.source === 'safety') this.cancel();
    const onFeelings = (feelings: Feelings): void => {
      this.saveFeelings(turn, feelings);
    };
    return world.gateByReader(turn, { onFeelings }).catch(() => world.gateByRules(turn));
  }

  private async write(turn: Turn, writer: WriterChoice): Promise<void> {
    const { store, world } = this;
    const abort = (this.writing = new AbortController());
    const saver = new ReplySaver(world, turn);
    const started = performance.now();
    let writing: Writing = { turn: turn.id, content: turn.content, writer };
    const show = (news: Partial<Writing>): void => {
      if (this.writing === abort) store.setState({ writing: (writing = { ...writing, ...news }) });
    };
    // A corrected feeling may call for much the same words, so it turns none of them down.
    const unwanted = store.getState().retries[turn.id]?.isForCorrection
      ? undefined
      : turn.reply?.content;
    show({});
    this.note(turn.id, { due: undefined, retries: undefined, failures: undefined });

    try {
      const following: Following = {
        signal: abort.signal,
        onFeelings: (feelings) => {
          this.saveFeelings(turn, feelings);
          this.note(turn.id, { screened: turn.content });
          show({ isScreened: true });
          this.update();
        },
        onSent: (sent) => {
          show({ sent: (saver.sent = sent) });
          void world.amend(turn.id, () => ({ sent }));
        },
        onText: (text) => {
          const showText = (saved: string): void => {
            show({ text: saved });
          };
          void saver.stream(text, showText).then((mayGoOn) => {
            if (!mayGoOn) abort.abort();
          });
        },
      };
      const reply = await world.write(turn, writer, following, unwanted);
      if (reply && (await saver.finish(reply))) {
        const { encodedTokens = 0 } = reply;
        store.setState({ lastReply: { milliseconds: performance.now() - started, encodedTokens } });
        world.remember(turn, writer);
      } else if (!reply && abort.signal.reason === STOPPED) await saver.stop();
    } catch (error) {
      if (abort.signal.reason === STOPPED || !abort.signal.aborted)
        this.note(turn.id, { due: 'found', failures: messageOf(error) });
    } finally {
      await saver.settled();
      this.writing = undefined;
      store.setState({ writing: undefined });
      this.update();
    }
  }
}
