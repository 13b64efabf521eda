import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openMatcher, readIn } from '../../api/folder';
import { sum } from '../../common/arrays';
import { paperFiles, parsePaperManifest } from '../../models/paper/manifest';
import { filesOf, parseManifest } from '../../models/weights/manifest';
import { FOLDERS } from '../engine/helpers';

const text = readFileSync(`${FOLDERS.shipped}/manifest.json`, 'utf8');
const parse = (json) => parseManifest(new TextEncoder().encode(json));
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.includes('.'));

test('the shipped folder holds just what its manifest lists, within the limits', () => {
  const { reader, listener } = parse(text);
  const paths = filesIn(FOLDERS.shipped).filter(
    (path) => !/^(large|matcher|paper|standard)\//.test(path),
  );
  const listed = filesOf(reader).map(({ path }) => path);
  expect(paths.toSorted()).toEqual([...listed, 'manifest.json'].toSorted());
  const sizesOf = (model) => filesOf(model).map(({ bytes }) => bytes);
  expect(sum(sizesOf(reader))).toBeLessThanOrEqual(70e6);
  expect(sum(sizesOf(listener))).toBeLessThanOrEqual(230e6);
  expect(Math.max(...[reader, listener].flatMap(sizesOf))).toBeLessThanOrEqual(20e6);
  expect(listener.config.memoryTokens).toBe(512);
});

test("the standard listener's folder holds only what its records list, undamaged", async () => {
  const folder = `${FOLDERS.shipped}/standard`;
  const records = ['base.json', 'adapter.json'];
  const [base, adapter] = records.map((name) => JSON.parse(readFileSync(`${folder}/${name}`)));
  const needed = [base.tokenizer, base.rows, base.sample, ...adapter.shards];
  const listed = [...needed, ...base.words, ...base.layers.flat()];
  const paths = filesIn(folder).filter((path) => !records.includes(path));
  expect(paths.toSorted()).toEqual(listed.map(({ path }) => path).toSorted());
  for (const file of listed) await readIn(folder, file);
  expect(listed.map(({ path }) => `standard/${path}`)).toEqual(
    expect.arrayContaining(filesOf(parse(text).listener).map(({ path }) => path)),
  );
});

test("the large listener's folder holds all but its base, undamaged", async () => {
  const { large } = parse(text);
  const shipped = [large.tokenizer, large.source.rows, large.source.balance, ...large.adapter];
  expect(filesIn(`${FOLDERS.shipped}/large`).toSorted()).toEqual(
    [
      ...shipped.map(({ path }) => path.replace('large/', '')),
      'adapter.json',
      'base.json',
    ].toSorted(),
  );
  for (const file of shipped) await readIn(FOLDERS.shipped, file);
});

test("the large listener's pinned segment opens with a token that it can park its attention on", () => {
  const { first, special } = parse(text).large.tokens;
  expect(first).toBeGreaterThanOrEqual(special);
});

test("the paper's folder holds just what its manifest lists, within 8 MB", () => {
  const folder = `${FOLDERS.shipped}/paper`;
  const listed = paperFiles(parsePaperManifest(readFileSync(`${folder}/manifest.json`)));
  const paths = filesIn(folder);
  expect(paths.toSorted()).toEqual([...listed.map(({ path }) => path), 'manifest.json'].toSorted());
  expect(sum(paths.map((path) => statSync(`${folder}/${path}`).size))).toBeLessThanOrEqual(8e6);
});

test("the matcher's folder holds just what its manifest lists", async () => {
  const listed = filesOf((await openMatcher(FOLDERS.shipped)).manifest).map(({ path }) => path);
  expect(filesIn(`${FOLDERS.shipped}/matcher`).toSorted()).toEqual(
    [...listed, 'manifest.json'].toSorted(),
  );
});

test.each([
  ['<html>', 'not valid JSON'],
  ['{"name": "other"}', "does not describe Attune's weights"],
  [text.replace(/"version":\d/, '"version":3'), 'Update Attune'],
  [text.replace('"excited"', '"thrilled"'), '"feelings"'],
  [text.replace('"path":"reader/', '"path":"../'), /"reader\..*\.path"/],
])('a wrong manifest is refused with its cause: %#', (json, message) => {
  expect(() => parse(json)).toThrow(message);
});
