/** Makes a rounded base's shards from its backbone. `docs/listener.md` gives the steps. */
import { at, range, sum } from '../../common/arrays';
import type { LargeEntry } from '../../models/listener/decoder/entry';
import { GROUP } from '../../models/ops/four-bit';
import type { WeightFile } from '../../models/weights/files';
import { writeSafetensors, type StoredTensor } from '../../models/weights/safetensors';
import type { Backbone } from './backbone';
import { applyBalance, type Balance } from './balance';
import { toEightBits, toFourBits } from './rounding';

/** A vector, or a matrix with its scales. */
type Part = Record<string, StoredTensor>;

/** Shards that are made together: the embedding's, or one layer's. */
export interface Batch {
  files: WeightFile[];
  make(backbone: Backbone): Promise<Uint8Array<ArrayBuffer>[]>;
}

/** Each of a layer's tensors, and the backbone's that are stacked to make it. */
const LAYER = {
  attention_norm: ['input_layernorm'],
  query_key_value: ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
  output: ['self_attn.o_proj'],
  feed_forward_norm: ['post_attention_layernorm'],
  gate_up: ['mlp.gate_proj', 'mlp.up_proj'],
  down: ['mlp.down_proj'],
};

const vector = (name: string, values: Float32Array): Part => ({
  [`${name}.weight`]: { dtype: 'F32', shape: [values.length], values },
});

function eightBit(name: string, values: Float32Array, columns: number): Part {
  const { levels, scales } = toEightBits(values, columns);
  return {
    [`${name}.weight`]: { dtype: 'I8', shape: [scales.length, columns], values: levels },
    [`${name}.scale`]: { dtype: 'F32', shape: [scales.length], values: scales },
  };
}

function fourBit(name: string, values: Float32Array, columns: number): Part {
  const [{ levels, scales }, rows] = [toFourBits(values), values.length / columns];
  return {
    [`${name}.weight`]: { dtype: 'U8', shape: [rows, columns / 2], values: levels },
    [`${name}.scale`]: { dtype: 'F16', shape: [rows, columns / GROUP], values: scales },
  };
}

function inShards(parts: Part[], shardBytes: number): Uint8Array<ArrayBuffer>[] {
  const hasMatrix = (part: Part): boolean => Object.values(part).some((t) => t.shape.length > 1);
  const shards: Part[] = [{}];
  for (const part of parts) {
    const open = at(shards, shards.length - 1);
    const bytes = sum(Object.values({ ...open, ...part }).map(({ values }) => values.byteLength));
    if (hasMatrix(part) && hasMatrix(open) && bytes > shardBytes) shards.push({ ...part });
    else Object.assign(open, part);
  }
  return shards.map(writeSafetensors);
}

/** `rows` are the backbone's tokens that the listener keeps. */
export function batchesOf(entry: LargeEntry, rows: number[], balance: Balance): Batch[] {
  const { config, base, source } = entry;
  const { width, heads, headWidth, feedForward } = config;
  const inputs: Record<string, number> = { output: heads * headWidth, down: feedForward };

  async function ends(backbone: Backbone): Promise<Part[]> {
    const [all, kept] = [await backbone('embed_tokens'), new Float32Array(rows.length * width)];
    for (const [to, row] of rows.entries())
      kept.set(all.subarray(row * width, (row + 1) * width), to * width);
    const size = source.wordRows * width;
    const words = range(Math.ceil(kept.length / size)).map((part) =>
      eightBit(`words.${part}`, kept.subarray(part * size, (part + 1) * size), width),
    );
    return [vector('norm', await backbone('norm')), ...words];
  }

  async function layer(backbone: Backbone, prefix: string): Promise<Part[]> {
    const parts: Part[] = [];
    for (const [name, theirs] of Object.entries(LAYER)) {
      const values = await backbone(...theirs.map((each) => prefix + each));
      const columns = name.endsWith('norm') ? 1 : (inputs[name] ?? width);
      applyBalance(balance, prefix + name, values, columns);
      parts.push(
        columns === 1 ? vector(prefix + name, values) : fourBit(prefix + name, values, columns),
      );
    }
    return parts;
  }

  const batch = (stem: string, parts: (backbone: Backbone) => Promise<Part[]>): Batch => ({
    files: base.filter(({ path }) => path.includes(`/base/${stem}-`)),
    make: async (backbone) => inShards(await parts(backbone), source.shardBytes),
  });
  return [
    batch('words', ends),
    ...range(config.layers).map((number) =>
      batch(String(number).padStart(2, '0'), (backbone) => layer(backbone, `layers.${number}.`)),
    ),
  ];
}
