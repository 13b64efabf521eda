/** A weight folder with a fine-tuned reader. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { openFolder, openRuntime } from '../../api/folder';
import { load } from '../../api/node';
import { OwnGold } from '../../cli/rows/own-gold';
import { parseManifest } from '../../models/weights/manifest';
import { Gate } from '../../safety/gate';
import { expectClose } from '../engine/helpers';
import expected from '../fixtures/tuned.json';
import { attune, folderOf, INDIRECT, manifestIn, withShippedReader } from './helpers';

const TUNED = 'tests/fixtures/tuned';
const { names } = manifestIn(TUNED).tunedReader.labels;

const changed = (change) =>
  withShippedReader(TUNED, (manifest) => ({
    ...manifest,
    tunedReader: { ...manifest.tunedReader, ...change },
  }));

async function using(options, use) {
  const loaded = await load(options);
  try {
    return await use(loaded);
  } finally {
    await loaded.close();
  }
}
const classified = (weights, texts) =>
  using({ weights }, ({ classify }) => Promise.all(texts.map(classify)));

test('it gives what PyTorch does for its tuned heads, and the rest are untouched', async () => {
  const texts = expected.readings.map(({ text }) => text);
  const before = await classified('tests/fixtures/tiny', texts);
  for (const [i, found] of (await classified(TUNED, texts)).entries()) {
    const { feelings, labels } = expected.readings[i];
    expectClose(Object.values(found.feelings), feelings, 1e-3);
    expectClose(
      names.map((name) => found.labels[name]),
      labels,
      1e-3,
    );
    expect(found.label).toBe(names[labels.indexOf(Math.max(...labels))]);
    expect(found).toMatchObject({ emotions: before[i].emotions, risk: before[i].risk });
  }
});

test('a reader tuned to see no risk blunts neither classify nor the gate', async () => {
  const weights = changed({});
  const runtime = openRuntime(await openFolder(weights));
  const blunt = await runtime.run(async (models) =>
    (await models.tunedReader(models.manifest.tunedReader)).screen(INDIRECT, { earlier: [] }),
  );
  await runtime.close();
  expect(new Gate().understand([{ role: 'user', content: INDIRECT }], blunt).level).toBe('none');

  await using({ weights }, async ({ classify, conversation }) => {
    expect((await classify(INDIRECT)).risk).not.toBe('none');
    expect((await conversation().send(INDIRECT)).source).toBe('safety');

    let felt;
    await conversation().send('my dog died', { onFeelings: (feelings) => (felt = feelings) });
    expect(felt).toEqual((await classify('my dog died')).feelings);
  });
});

test.each([
  [{ gives: ['spans'] }, 'tunedReader.gives.0'],
  [{ gives: ['risks'] }, 'tunedReader.gives.0'],
  [{ labels: undefined }, 'tunedReader.labels'],
  [{ labels: { names: ['a', 'a'], multiple: false } }, 'tunedReader.labels.names'],
])('a tuned reader with %j is refused', (change, field) => {
  const manifest = manifestIn(TUNED);
  Object.assign(manifest.tunedReader, change);
  expect(() => parseManifest(Buffer.from(JSON.stringify(manifest)))).toThrow(`"${field}"`);
});

test('several labels, of any name, come likeliest first, and none for what it cannot read', async () => {
  const weights = changed({ gives: ['labels'], labels: { names, multiple: true } });
  const [unread, ...rows] = await classified(weights, [
    '你好',
    ...expected.readings.map(({ text }) => text),
  ]);
  expect([unread.label, Object.values(unread.labels)]).toEqual([[], names.map(() => 0)]);
  expect(rows.flatMap(({ label }) => label)).not.toEqual([]);
  for (const { label, labels } of rows) {
    const likely = Object.entries(labels).filter(([, share]) => share >= 0.5);
    expect(label).toEqual(likely.sort(([, a], [, b]) => b - a).map(([name]) => name));
    expect(Object.keys(labels).sort()).toEqual(names.toSorted());
  }
});

test('several labels are scored one by one, and a blank cell is none', () => {
  const gold = new OwnGold({ names: ['late', 'rude', 'a;b'], multiple: true });
  gold.add('Late; rude', { label: ['rude', 'late'] });
  gold.add('late', { label: ['late', 'rude'] });
  gold.add('', { label: [] });
  gold.add('a;b', { label: [] });
  gold.add('late; lost', { label: ['late'] });
  expect(gold.report()).toMatch(
    /exact matches 50\.0% and macro-F1 0\.556, on 4 rows.*rude \(1\): given 2, rightly 1.*1 rows had a label/s,
  );
});

describe('the command', () => {
  const weights = changed({});

  test('adds the label to a file, and scores it with --gold', async () => {
    const texts = ['my parcel came late again', 'thank you so much for the help'];
    const [first, second] = await classified(weights, texts);
    const wrong = names.find((name) => name !== second.label);
    const table = [
      ['text', 'label'],
      [texts[0], first.label],
      [texts[1], wrong],
      ['', '.'],
    ];
    const file = join(folderOf({ 'a.csv': Papa.unparse(table) }), 'a.csv');
    const { stdout, stderr } = attune(['classify', file, '--gold', 'label', '--models', weights]);
    const { data, errors } = Papa.parse(stdout.trim(), { header: true });
    expect(errors).toEqual([]);
    expect(data[0].attune_label.replace(/^'/, '')).toBe(first.label);
    expect(Number(data[0].label_probability)).toBeCloseTo(first.labels[first.label], 2);
    expect(data[2]).toMatchObject({ status: 'blank', attune_label: '' });
    expect(stderr).toMatch(/reader's own: accuracy 50\.0%.*on 2 rows/);
    expect(attune(['classify', '--models', weights], texts[0]).stdout).toContain(
      `; label: ${first.label}`,
    );
  });

  test('exports a site with both readers', () => {
    const site = folderOf();
    expect(attune(['export-site', site, '--models', TUNED]).status).toBe(0);
    for (const model of ['reader', 'tunedReader', 'listener'])
      expect(readdirSync(join(site, 'weights', model))).toEqual(readdirSync(join(TUNED, model)));
  });
});
