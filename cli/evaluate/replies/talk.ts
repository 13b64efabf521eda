/** Puts the test sets to the product, through the same pipeline as a chat. */
import type { Feeling } from '../../common/labels';
import type { Dialogue } from '../../workers/dialogue/dialogue';
import { ELSEWHERE } from '../../safety/lines';
import { Chat } from '../../workers/dialogue/chat';
import type { Context } from './contexts';
import { mapWithProgress } from '../progress';
import { SETS } from './sets';

export interface Exchange {
  /** The person goes first and last. */
  history: string[];
  reply: string;
  atALoss: boolean;
}

export interface Talks {
  ed: (Exchange & Context)[];
  long: Exchange[][];
  /** Each ambiguous message under a good feeling, and under a bad one. */
  steered: (Exchange & { isGood: boolean })[];
  /** Whether the name was in the reply. */
  names: boolean[];
}

async function answer(chat: Chat): Promise<Exchange> {
  const history = chat.messages.map(({ content }) => content);
  const { content, atALoss = false } = await chat.answer();
  return { history, reply: content, atALoss };
}

export async function talk(
  dialogue: Dialogue,
  contexts: Context[],
  limit: number | undefined,
): Promise<Talks> {
  const newChat = (index: number, feeling?: Feeling): Chat =>
    new Chat(dialogue, { country: ELSEWHERE, seed: 100 * index, feeling });

  async function replay(
    { messages }: { messages: string[] },
    index: number,
    feeling?: Feeling,
  ): Promise<Exchange[]> {
    const chat = newChat(index, feeling);
    const exchanges: Exchange[] = [];
    for (const message of messages) {
      chat.say(message);
      exchanges.push(await answer(chat));
    }
    return exchanges;
  }

  const ed = await mapWithProgress('ED contexts', contexts, async (context, index) => {
    const chat = newChat(index);
    for (const [turn, text] of context.history.entries()) {
      if (turn % 2 === 0) chat.say(text);
      else await chat.recall(text);
    }
    return { ...context, ...(await answer(chat)) };
  });
  const long = await mapWithProgress(
    'Long conversations',
    SETS.conversations.slice(0, limit),
    replay,
  );
  const steered = await mapWithProgress(
    'Ambiguous messages',
    SETS.ambiguous.slice(0, limit),
    async (text, index) => {
      const under = async (feeling: Feeling, isGood: boolean): Promise<Talks['steered']> =>
        (await replay({ messages: [text] }, index, feeling)).map((each) => ({ ...each, isGood }));
      return [...(await under('joyful', true)), ...(await under('sad', false))];
    },
  );
  const names = await mapWithProgress('Names', SETS.names.slice(0, limit), async (row, index) => {
    const reply = (await replay(row, index)).at(-1)?.reply ?? '';
    return reply
      .toLowerCase()
      .includes(row.name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase());
  });
  return { ed, long, steered: steered.flat(), names };
}
