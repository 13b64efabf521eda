/** Attune's own listener, which writes from its segment memory. */
import type { Listener } from '../../../models/listener/listener';
import type { Memory } from '../../../models/listener/segments';
import { SegmentMemory, type RecallOptions, type Said } from '../../memory/segment-memory';
import type { Context, WriterDependencies, Utterance, Writer, WriterInput } from '../writer';
import { distinctWords, type Occasion } from './faults';
import { paceOf } from './pace';
import { writeWhole } from './reply';
import { writeBySentence, type Progress } from './sentences';

/** Avoiding more replies than this would leave little to say. */
const MOST_REFUSED = 3;
/** A remote reply can be longer than all of the listener's memory, which gets only this much of it. */
const ABRIDGED_CHARACTERS = 240;

function abridged({ content, feelings, source }: Utterance): Said {
  if (source !== 'remote' || content.length <= ABRIDGED_CHARACTERS) return { content, feelings };
  const start = content.slice(0, ABRIDGED_CHARACTERS);
  return { content: /^[^]*[.!?](?=\s)/.exec(start)?.[0] ?? start, feelings };
}

export function listenerWriter({ runtime, store }: WriterDependencies): Writer {
  const memory = new SegmentMemory(store);
  /** The words of each text that the last turn looked at, so that a turn splits only new ones. */
  let words = new Map<string, ReadonlySet<string>>();
  /** The page knows only the reply on screen, and a third try must not bring back the first. */
  let refused = { message: '', replies: [] as string[] };
  /** The tokens that had been encoded by the end of the last reply. */
  let counted = 0;

  function occasionOf(input: WriterInput): Occasion {
    const { transcript, notes, wishes, feelings, isCorrected } = input;
    const before = words;
    const now = (words = new Map<string, ReadonlySet<string>>());
    const texts = (said: Utterance[]): string[] => said.map((each) => abridged(each).content);
    return {
      feelings,
      isCorrected,
      heard: [...notes, ...texts(transcript.filter((message) => message.feelings))],
      said: texts(transcript.filter((message) => !message.feelings)),
      noQuestions: wishes.noQuestions,
      noAdvice: wishes.mode === 'listen',
      wordsIn(text) {
        const found = now.get(text) ?? before.get(text) ?? distinctWords(text);
        now.set(text, found);
        return found;
      },
    };
  }

  /** Another feeling makes it another message, to which an earlier reply may be the right one. */
  function refusedFor({ transcript }: WriterInput, unwanted: string | undefined): string[] {
    const message = JSON.stringify(transcript.at(-1));
    const earlier = unwanted && message === refused.message ? refused.replies : [];
    const replies = [...earlier, ...(unwanted ? [unwanted] : [])].slice(-MOST_REFUSED);
    refused = { message, replies };
    return replies;
  }

  const recall = (listener: Listener, context: Context, options: RecallOptions): Promise<Memory> =>
    memory.recall(listener, context.transcript.map(abridged), {
      signal: options.signal,
      isDraft: options.isDraft,
      notes: context.notes,
      allNotes: context.allNotes,
      conversation: context.conversation,
    });

  return {
    write(input, { seed, signal, onText, unwanted }) {
      const since = performance.now();
      const options = { seed, signal, onText, since, unwanted: refusedFor(input, unwanted) };
      // The runtime runs a task again if its backend fails, and what was shown by then must stand.
      const progress: Progress = { tokens: [], isShown: false };
      return runtime.run(async (models) => {
        const listener = await models.listener();
        const recalled = await recall(listener, input, { signal });
        if (signal?.aborted) return undefined;
        const reply = await (listener.canContinue
          ? writeBySentence(listener, recalled, occasionOf(input), options, progress)
          : writeWhole(listener, recalled, occasionOf(input), options));
        const encodedTokens = memory.encodedTokens - counted;
        counted = memory.encodedTokens;
        return reply && { ...reply, encodedTokens };
      });
    },

    remember: (context, options = {}) =>
      runtime.run(async (models) => {
        if (options.signal?.aborted) return;
        const listener = await models.listener();
        const recalled = await recall(listener, context, options);
        if (listener.canContinue && !options.signal?.aborted) await paceOf(listener, recalled);
      }),
  };
}
