/** Attune's own listener, which writes from its segment memory. */
import { SegmentMemory, type Said } from '../../memory/segment-memory';
import type { Resources, Utterance, Writer, WriterInput } from '../writer';
import { distinctWords, type Occasion } from './faults';
import { writeLocally } from './reply';

/** A remote reply can be longer than all of the listener's memory, which gets only this much of it. */
const ABRIDGED_CHARACTERS = 240;

function abridged({ content, feelings, source }: Utterance): Said {
  if (source !== 'remote' || content.length <= ABRIDGED_CHARACTERS) return { content, feelings };
  const start = content.slice(0, ABRIDGED_CHARACTERS);
  return { content: /^[^]*[.!?](?=\s)/.exec(start)?.[0] ?? start, feelings };
}

export function listenerWriter({ runtime, store }: Resources): Writer {
  const memory = new SegmentMemory(store);
  /** The words of each text that the last turn looked at, so that a turn splits only new ones. */
  let words = new Map<string, ReadonlySet<string>>();

  function occasionOf(transcript: Said[], feelings: WriterInput['feelings']): Occasion {
    const before = words;
    const now = (words = new Map<string, ReadonlySet<string>>());
    const texts = (said: Said[]): string[] => said.map(({ content }) => content);
    return {
      feelings,
      heard: texts(transcript.filter((message) => message.feelings)),
      said: texts(transcript.filter((message) => !message.feelings)),
      wordsIn(text) {
        const found = now.get(text) ?? before.get(text) ?? distinctWords(text);
        now.set(text, found);
        return found;
      },
    };
  }

  return {
    write: (input, options) =>
      runtime.run(async (models) => {
        const listener = await models.listener();
        const transcript = input.transcript.map(abridged);
        const before = memory.encodedTokens;
        const recalled = await memory.recall(listener, transcript, options.signal);
        if (options.signal?.aborted) return undefined;
        const occasion = occasionOf(transcript, input.feelings);
        const reply = await writeLocally(listener, recalled, occasion, options);
        return reply && { ...reply, encodedTokens: memory.encodedTokens - before };
      }),
    remember: ({ transcript }) =>
      runtime.run(async (models) => {
        await memory.recall(await models.listener(), transcript.map(abridged));
      }),
  };
}
