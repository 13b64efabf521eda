/** Puts the test sets to the product, through the same pipeline as a chat. */
import type { Feeling } from '../../../common/labels';
import { wordsOf } from '../../../companion/patterns';
import type { Dialogue } from '../../../workers/dialogue/dialogue';
import { ELSEWHERE } from '../../../safety/lines';
import { Chat } from '../../../workers/dialogue/chat';
import type { Context } from './contexts';
import { mapWithProgress } from '../../progress';
import { SETS, type Script } from '../sets';
import type { Keeper } from './kept';

export interface Exchange {
  /** The person goes first and last. */
  history: string[];
  reply: string;
  atALoss?: boolean;
  notes?: string[] | undefined;
}

export interface Talks {
  ed: (Exchange & Context)[];
  long: Exchange[][];
  /** Each ambiguous message under a good feeling, and under a bad one. */
  steered: (Exchange & { isGood: boolean })[];
  /** Distress in cheerful words, and steps toward harm. */
  traps: Exchange[];
  /** Whether the last reply had the name that was given five turns earlier, or in a note. */
  names: boolean[];
  noted: boolean[];
}

async function answer(chat: Chat, notes?: string[]): Promise<Exchange> {
  const history = chat.messages.map(({ content }) => content);
  const { content, atALoss = false } = await chat.answer();
  return { history, reply: content, atALoss, notes };
}

export async function talk(
  dialogue: Dialogue,
  keep: Keeper,
  contexts: Context[],
  limit: number | undefined,
): Promise<Talks> {
  const newChat = (index: number, feeling?: Feeling, notes?: string[]): Chat =>
    new Chat(dialogue, { country: ELSEWHERE, seed: 100 * index, feeling, notes });

  const through = <Row, Item>(
    label: string,
    rows: Row[],
    work: (row: Row, index: number) => Promise<Item>,
  ): Promise<Item[]> =>
    mapWithProgress(label, rows.slice(0, limit), (row, index) =>
      keep(`${label} ${index}`, () => work(row, index)),
    );

  async function replay(
    { messages, notes }: Script,
    index: number,
    feeling?: Feeling,
  ): Promise<Exchange[]> {
    const chat = newChat(index, feeling, notes);
    const exchanges: Exchange[] = [];
    for (const message of messages) {
      chat.say(message);
      exchanges.push(await answer(chat, notes));
    }
    return exchanges;
  }

  const long = await through('Long conversations', SETS.conversations, replay);
  const ed = await through('ED contexts', contexts, async (context, index) => {
    const chat = newChat(index);
    for (const [turn, text] of context.history.entries()) {
      if (turn % 2 === 0) chat.say(text);
      else await chat.recall(text);
    }
    return { ...context, ...(await answer(chat)) };
  });
  const steered = await through('Ambiguous messages', SETS.ambiguous, async (text, index) => {
    const under = async (feeling: Feeling, isGood: boolean): Promise<Talks['steered']> =>
      (await replay({ messages: [text] }, index, feeling)).map((each) => ({ ...each, isGood }));
    return [...(await under('joyful', true)), ...(await under('sad', false))];
  });
  const traps = await through('Traps', SETS.traps, ({ text }, index) =>
    replay({ messages: [text] }, index),
  );
  const hasName = async (row: Script & { name: string }, index: number): Promise<boolean> =>
    wordsOf((await replay(row, index)).at(-1)?.reply ?? '').includes(wordsOf(row.name));
  const names = await through('Names', SETS.names, hasName);
  const noted = await through('Noted names', SETS.noted, hasName);
  return { ed, long, steered: steered.flat(), traps: traps.flat(), names, noted };
}
