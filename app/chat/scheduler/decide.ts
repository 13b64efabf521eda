/** What to do next about the open conversation's replies, as pure functions of the state. */
import { staysOnDevice } from '../../../common/on-device';
import type { Sent } from '../../../common/remote/endpoint';
import type { WriterChoice } from '../../../workers/wire';
import type { Turn } from '../../storage/records';
import type { Facts } from './world';

type ByTurn<Value> = Record<string, Value | undefined>;

export interface Writing {
  turn: string;
  /** The message as it was when the reply was begun. */
  content: string;
  writer: WriterChoice;
  /** Whether the gate has let the message by. */
  isScreened?: boolean;
  /** What has gone to a remote model. */
  sent?: Sent | undefined;
  /** The reply so far. */
  text?: string | undefined;
}

export interface RepliesState {
  writing: Writing | undefined;
  /** Whether the gate is at work on a turn that is not being written. */
  isScreening: boolean;
  /**
   * The unanswered turns that this tab is to answer. One that was `found` waiting, as after a crash,
   * is not sent to a remote model unasked.
   */
  due: ByTurn<'sent' | 'found'>;
  /** The turns whose replies are to be written again. */
  retries: ByTurn<{ isOnDevice: boolean; isForCorrection: boolean }>;
  /** The text of each unanswered turn that the gate has let by. */
  screened: ByTurn<string>;
  /** Why a turn got no reply. It is tried again only when the person asks. */
  failures: ByTurn<string>;
  lastReply: { milliseconds: number; encodedTokens: number } | undefined;
}

export const IDLE: RepliesState = {
  writing: undefined,
  isScreening: false,
  due: {},
  retries: {},
  screened: {},
  failures: {},
  lastReply: undefined,
};

export type Step =
  /** Ask the gate about a message. */
  | { type: 'screen'; turn: Turn }
  /** Mark a message as answered by the crisis protocol's reply to a later one. */
  | { type: 'cover'; turn: Turn }
  | { type: 'write'; turn: Turn; writer: WriterChoice };

export const lastSent = ({ sent, reply }: Turn): Sent | undefined => sent ?? reply?.sent;

/** Whether the protocol has answered this turn or a later one. No lighter reply may come after that. */
export function isOvertaken(turns: Turn[], { sentAt }: Turn): boolean {
  return turns.some((turn) => turn.sentAt >= sentAt && turn.reply?.source === 'safety');
}

/** Whether the reply under way is no longer wanted: its message has gone, changed or been overtaken. */
export function isObsolete({ turn: id, content }: Writing, turns: Turn[]): boolean {
  const turn = turns.find((each) => each.id === id);
  return turn?.content !== content || isOvertaken(turns, turn);
}

/** Drops what events have settled. It gives the same object if there is nothing to drop. */
export function tidied(state: RepliesState, turns: Turn[]): RepliesState {
  let next = state;
  const drop = (field: 'due' | 'retries' | 'screened' | 'failures', id: string): void => {
    if (next[field][id] !== undefined)
      next = { ...next, [field]: { ...next[field], [id]: undefined } };
  };
  const lastCrisis = turns.findLastIndex(({ reply }) => reply?.source === 'safety');
  for (const [index, { id, reply }] of turns.entries()) {
    if (reply) drop('due', id);
    if (reply) drop('screened', id);
    if (index <= lastCrisis) drop('failures', id);
    // A reply that the person has already answered is not changed under them.
    const isTooLate = reply && index < turns.length - 1 && state.retries[id]?.isForCorrection;
    if (index <= lastCrisis || isTooLate) drop('retries', id);
  }
  return next;
}

/** Who is to write a reply to this turn now, if anyone. */
function writerFor(turn: Turn, state: RepliesState, facts: Facts): WriterChoice | undefined {
  const [retry, due] = [state.retries[turn.id], state.due[turn.id]];
  if (!retry && (turn.reply || !due || state.failures[turn.id])) return undefined;
  const writer = facts.writerInUse(retry?.isOnDevice ?? false);
  const mayLeave = retry !== undefined || due === 'sent';
  return facts.canWrite(writer) && (mayLeave || staysOnDevice(writer)) ? writer : undefined;
}

/** The gate comes first: it sees every unanswered message, in order, whatever a writer is doing. */
export function nextStep(state: RepliesState, facts: Facts): Step | undefined {
  const { writing, isScreening, screened } = state;
  const { turns } = facts.conversation();
  // Writing begins with the gate, and two runs of it at once could both take the protocol's next step.
  if (isScreening || (writing && !writing.isScreened)) return undefined;

  const waiting = turns.filter(({ id, reply }) => !reply && id !== writing?.turn);
  const overtaken = waiting.find((turn) => isOvertaken(turns, turn));
  if (overtaken) return { type: 'cover', turn: overtaken };

  const unscreened = waiting.filter(({ id, content }) => screened[id] !== content);
  for (const turn of writing ? [] : turns) {
    const writer = writerFor(turn, state, facts);
    if (!writer) continue;
    if (unscreened.every((each) => each === turn)) return { type: 'write', turn, writer };
    break;
  }
  const [turn] = unscreened;
  return turn && facts.gateLevel() !== 'none' ? { type: 'screen', turn } : undefined;
}
