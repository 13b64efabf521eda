import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesOf, parseManifest } from '../../models/weights/manifest';
import { FOLDERS } from '../engine/helpers';

const text = readFileSync(`${FOLDERS.shipped}/manifest.json`, 'utf8');
const parse = (json) => parseManifest(new TextEncoder().encode(json));

test('the shipped folder holds just what its manifest lists, within the limits', () => {
  const { reader, listener } = parse(text);
  const paths = readdirSync(FOLDERS.shipped, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.includes('.') && !path.startsWith('paper/'));
  const listed = [reader, listener].flatMap(filesOf).map(({ path }) => path);
  expect(paths.toSorted()).toEqual([...listed, 'manifest.json'].toSorted());
  const sizes = paths.map((path) => statSync(`${FOLDERS.shipped}/${path}`).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(80e6);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(20e6);
  expect(listener.config.memoryTokens).toBe(512);
});

test.each([
  ['<html>', 'not valid JSON'],
  ['{"name": "other"}', "does not describe Attune's weights"],
  [text.replace('"version":1', '"version":2'), 'Update Attune'],
  [text.replace('"excited"', '"thrilled"'), '"feelings"'],
  [text.replace('"path":"reader/', '"path":"../'), '"reader.tokenizer.path"'],
])('a wrong manifest is refused with its cause: %#', (json, message) => {
  expect(() => parse(json)).toThrow(message);
});
