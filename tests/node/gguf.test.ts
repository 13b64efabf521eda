/** The benchmark's peer is given the base's own numbers. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gguf } from '@huggingface/gguf';
import { expect, test } from 'vitest';
import { openFolder } from '../../api/folder';
import { ggufOf } from '../../bench/peers/gguf';
import { parseSafetensors } from '../../models/weights/safetensors';
import { folderOf } from './helpers';

test("a query's second row is the first of its head's other half, after its scale", async () => {
  const source = await openFolder('tests/fixtures/tiny-decoder');
  const { base, config } = source.manifest.listener;
  const [file, path] = [await ggufOf(source, source.manifest.listener), join(folderOf(), 'a.gguf')];
  writeFileSync(path, file);
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  expect(metadata['tokenizer.ggml.tokens']).toHaveLength(config.vocabulary);
  expect(tensorInfos).toHaveLength(2 + 9 * config.layers);

  const shards = await Promise.all(base.map((each) => source.read(each)));
  const stored = new Map(shards.flatMap((shard) => [...parseSafetensors(shard)]));
  const [levels, scales] = ['weight', 'scale'].map(
    (part) => stored.get(`layers.1.query_key_value.${part}`).values,
  );
  const groups = config.width / 32;
  const { offset } = tensorInfos.find(({ name }) => name === 'blk.1.attn_q.weight');
  const [start, group] = [
    Number(tensorDataOffset + offset) + 18 * groups,
    (groups * config.headWidth) / 2,
  ];
  expect(file.readUInt16LE(start)).toBe(scales[group]);
  expect([...file.subarray(start + 2, start + 18)]).toEqual([
    ...levels.subarray(16 * group, 16 * group + 16),
  ]);
});
