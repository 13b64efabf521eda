/** The paper's pair, against what PyTorch wrote into the fixtures. */
import { afterAll, describe, expect, test } from 'vitest';
import { parsePaperManifest } from '../../models/paper/manifest';
import { verify } from '../../models/weights/load';
import { Paper } from '../../workers/writers/paper/pair';
import { memoryOf } from '../../workers/writers/paper/reply';
import shipped from '../fixtures/paper-shipped.json';
import tiny from '../fixtures/paper-tiny.json';
import { expectClose, inBrowser, openOps, readBytes } from './helpers';

const ops = await openOps();
afterAll(() => ops.close());

async function pairIn(folder) {
  const source = {
    manifest: parsePaperManifest(await readBytes(`${folder}/manifest.json`)),
    read: async (file) => verify(file, await readBytes(`${folder}/${file.path}`)),
  };
  return new Paper({ run: (task) => task({ ops }) }, () => source).run((pair) => pair);
}

describe.each([
  ['tiny', 'tests/fixtures/paper-tiny', tiny, Infinity],
  ['shipped', 'public/weights/paper', shipped, inBrowser ? 1 : Infinity],
])("the paper's %s pair", async (_, folder, expected, most) => {
  const { classifier, listener } = await pairIn(folder);

  test.each(expected.tokens)('lemmatises $text', ({ text, ids, decoded }) => {
    expect(classifier.tokenizer.encode(text)).toEqual(ids);
    expect(listener.tokenizer.encode(text)).toEqual(ids);
    expect(listener.tokenizer.decode(ids)).toBe(decoded);
  });

  test.each(expected.readings.slice(0, most))('reads $text', async ({ text, groups }) => {
    expectClose(Object.values(await classifier.read(text)), groups, 1e-3);
  });

  test.each(expected.replies.slice(0, most))(
    'scores and writes a reply to $text',
    async ({ text, group, reply, scores, greedy }) => {
      const memory = await memoryOf(listener, text, group);
      const [found] = await listener.score(memory, [listener.tokenizer.encode(reply)]);
      expectClose(found, scores, 0.02);

      const likeliest = { temperature: 1, minP: 1, noRepeat: 9, minTokens: 9, maxTokens: 6 };
      let written;
      for await (written of listener.write(memory, { ...likeliest, candidates: 1, seed: 0 }));
      expect(written[0].tokens).toEqual(greedy);
    },
  );
});
