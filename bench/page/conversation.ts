/** A scripted conversation with the app's own worker, through its own client. */
import { range } from '../../common/arrays';
import { newSecret } from '../../common/cipher';
import { WorkerClient } from '../../workers/client';
import type { Message, Setting } from '../../common/conversation';
import { timed, type Spread } from '../../workers/diagnostics/speed/spread';
import { interleave } from '../interleave';
import { turnNumber, TURNS_TO_FILL } from '../script';
import { WEIGHTS_URL } from '../workers/runner';

const SECRET = newSecret();
const IDLE_MS = 2000;
/** Answering all of 500 turns would not leave the other parts their time. */
const ANSWER_EVERY = 10;

export class Conversation {
  private readonly client = new WorkerClient(() => undefined);

  constructor(
    private readonly kept: Setting['kept'],
    private readonly messages: Message[] = [],
  ) {}

  async load(): Promise<void> {
    this.client.setMemorySecret(SECRET);
    await this.client.call({ type: 'load-readers', weightsUrl: WEIGHTS_URL, backend: 'wasm' });
    await this.client.call({ type: 'load-listener' });
  }

  /** Takes turns into the memory, one at a time, and writes a reply to some. */
  async pass(first: number, count: number): Promise<void> {
    for (const turn of range(count, first)) {
      if (turn % ANSWER_EVERY === 0) await this.answerMs(turn);
      else {
        this.messages.push(...turnNumber(turn));
        await this.remember();
      }
      // The worker times its kernels in its first idle second, which must not fall in a timed turn.
      if (turn === first) await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    }
  }

  /** Times a turn in full. The script's reply is the one kept, so that two conversations stay alike. */
  async answerMs(turn: number): Promise<number> {
    const { client, messages, kept } = this;
    const [said, scripted] = turnNumber(turn);
    return timed(async () => {
      messages.push({ ...said, feelings: undefined });
      const setting = { country: 'US', kept };
      const reply = await client.call({ type: 'reply', messages, seed: turn, setting });
      if (!reply?.encodedTokens) throw new Error(`The listener did not answer turn ${turn}.`);
      messages.splice(-1, 1, said, scripted);
      await this.remember();
    });
  }

  async remember(): Promise<void> {
    const { messages, kept } = this;
    await this.client.call({ type: 'remember', messages, setting: { country: 'US', kept } });
  }

  close(): void {
    this.client.close();
  }
}

/** A new worker takes up a conversation that just fills the memory. The round that warms up stores it. */
export function resume(runs: number): Promise<Record<'stored' | 'encoded', Spread>> {
  const messages = range(TURNS_TO_FILL, 1).flatMap(turnNumber);
  return interleave(runs, ['stored', 'encoded'], async (from) => {
    const conversation = new Conversation(from === 'stored' ? 'in-browser' : 'nowhere', messages);
    await conversation.load();
    const ms = await timed(() => conversation.remember());
    conversation.close();
    return ms;
  });
}
