/** All that the scheduler knows of the page. `../replies.ts` gives it the real one, and tests a fake. */
import type { Reply } from '../../../common/conversation';
import type { WriterChoice } from '../../../workers/wire';
import type { Turn } from '../../storage/records';
import type { Amendment } from '../conversation';
import type { Following } from '../request';

/** How well the safety gate can work just now. */
export type GateLevel = 'none' | 'rules' | 'reader';

/** What a decision can be made from at once. */
export interface Facts {
  /** The open conversation. */
  conversation(): { id: string | undefined; turns: Turn[] };
  gateLevel(): GateLevel;
  writerInUse(isOnDevice: boolean): WriterChoice;
  /** Whether the models that this writer needs have loaded. */
  canWrite(writer: WriterChoice): boolean;
}

export interface World extends Facts {
  addTurn(id: string, content: string): Promise<void>;
  /** Changes a turn of the open conversation as it is stored, which another tab may have changed. */
  amend(id: string, change: (now: Turn) => Amendment | undefined): Promise<void>;
  gateByRules(turn: Turn): Reply | undefined;
  gateByReader(turn: Turn, following: Pick<Following, 'onFeelings'>): Promise<Reply | undefined>;
  /**
   * Runs the gate and then the writer. `onFeelings` marks that the gate has let the message by.
   * `unwanted` is a reply that the person has turned down.
   */
  write(
    turn: Turn,
    writer: WriterChoice,
    following: Following,
    unwanted?: string,
  ): Promise<Reply | undefined>;
  /** Tells the writer that its reply has been saved. */
  remember(turn: Turn, writer: WriterChoice): void;
  /** The wait between two saves of a reply that is streaming. */
  pause(): Promise<void>;
}
