/**
 * A decoder's base as llama.cpp's file, so that wllama runs the same numbers with the same vocabulary.
 * The 4-bit groups are its Q4_0, and the words become Q8_0. It gets no adapter, which is less work.
 */
import { GGMLQuantizationType, GGUFValueType, serializeGgufMetadata } from '@huggingface/gguf';
import { Float16Array } from '@petamoriken/float16';
import { at, range } from '../../common/arrays';
import type { DecoderConfig, DecoderEntry } from '../../models/listener/decoder/entry';
import { GROUP } from '../../models/ops/four-bit';
import type { WeightSource } from '../../models/weights/load';
import { parseSafetensors, type StoredTensor } from '../../models/weights/safetensors';

type Stored = Map<string, StoredTensor>;
type Metadata = Parameters<typeof serializeGgufMetadata>[0];

interface Tensor {
  name: string;
  /** The fastest dimension first. */
  shape: number[];
  type: GGMLQuantizationType;
  bytes: Uint8Array;
}

interface TokenizerFile {
  model: { vocab: Record<string, number>; merges: string[][] };
}

const ALIGNMENT = 32;
const SCALE_BYTES = 2;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);
const u32 = (value: number): Uint8Array => bytesOf(Uint32Array.of(value));
const u64 = (value: number): Uint8Array => bytesOf(BigUint64Array.of(BigInt(value)));
const padded = (bytes: Uint8Array): Buffer =>
  Buffer.concat([bytes], ALIGNMENT * Math.ceil(bytes.length / ALIGNMENT));

function storedAs(stored: Stored, name: string): StoredTensor {
  const tensor = stored.get(name);
  if (!tensor) throw new Error(`The base has no ${name}.`);
  return tensor;
}

/** The chosen rows, as groups that each follow their scale. */
function blocksOf(stored: Stored, name: string, rows: number[]): Uint8Array {
  const [weight, scale] = [storedAs(stored, `${name}.weight`), storedAs(stored, `${name}.scale`)];
  const isFourBit = weight.dtype === 'U8';
  const groupBytes = isFourBit ? GROUP / 2 : GROUP;
  const groups = at(weight.shape, 1) / groupBytes;
  const levels = bytesOf(weight.values);
  const scales = bytesOf(isFourBit ? scale.values : Float16Array.from(scale.values));
  const blocks = new Uint8Array(rows.length * groups * (SCALE_BYTES + groupBytes));
  let end = 0;
  for (const row of rows) {
    for (let group = row * groups; group < (row + 1) * groups; group++) {
      const scaleAt = SCALE_BYTES * (isFourBit ? group : row);
      blocks.set(scales.subarray(scaleAt, scaleAt + SCALE_BYTES), end);
      blocks.set(levels.subarray(group * groupBytes, (group + 1) * groupBytes), end + SCALE_BYTES);
      end += SCALE_BYTES + groupBytes;
    }
  }
  return blocks;
}

function tensorsOf(stored: Stored, config: DecoderConfig): Tensor[] {
  const { width, heads, keyValueHeads, headWidth, feedForward, vocabulary } = config;
  const [queries, keys] = [heads * headWidth, keyValueHeads * headWidth];
  const vector = (name: string, ours: string): Tensor => ({
    name,
    shape: [width],
    type: GGMLQuantizationType.F32,
    bytes: bytesOf(storedAs(stored, `${ours}.weight`).values),
  });
  const matrix = (name: string, ours: string, rows: number[], columns = width): Tensor => ({
    name,
    shape: [columns, rows.length],
    type: GGMLQuantizationType.Q4_0,
    bytes: blocksOf(stored, ours, rows),
  });
  // llama.cpp rotates neighbours, where the backbone pairs a head's two halves.
  const paired = (row: number): number => {
    const within = row % headWidth;
    return row - within + (within >> 1) + ((within % 2) * headWidth) / 2;
  };

  const wordParts = [...stored.keys()].filter((name) => /^words\.\d+\.weight$/.test(name));
  const words = range(wordParts.length).map((part) => {
    const rows = at(storedAs(stored, `words.${part}.weight`).shape, 0);
    return blocksOf(stored, `words.${part}`, range(rows));
  });
  return [
    {
      name: 'token_embd',
      shape: [width, vocabulary],
      type: GGMLQuantizationType.Q8_0,
      bytes: Buffer.concat(words),
    },
    vector('output_norm', 'norm'),
    ...range(config.layers).flatMap((layer) => {
      const [to, from] = [`blk.${layer}`, `layers.${layer}`];
      return [
        vector(`${to}.attn_norm`, `${from}.attention_norm`),
        matrix(`${to}.attn_q`, `${from}.query_key_value`, range(queries).map(paired)),
        matrix(`${to}.attn_k`, `${from}.query_key_value`, range(keys, queries).map(paired)),
        matrix(`${to}.attn_v`, `${from}.query_key_value`, range(keys, queries + keys)),
        matrix(`${to}.attn_output`, `${from}.output`, range(width), queries),
        vector(`${to}.ffn_norm`, `${from}.feed_forward_norm`),
        matrix(`${to}.ffn_gate`, `${from}.gate_up`, range(feedForward)),
        matrix(`${to}.ffn_up`, `${from}.gate_up`, range(feedForward, feedForward)),
        matrix(`${to}.ffn_down`, `${from}.down`, range(width), feedForward),
      ];
    }),
  ];
}

function metadataOf({ config, tokens }: DecoderEntry, { model }: TokenizerFile): object {
  const { ARRAY, FLOAT32, STRING, UINT32 } = GGUFValueType;
  const count = (value: number): object => ({ type: UINT32, value });
  const text = (value: string): object => ({ type: STRING, value });
  const texts = (value: string[]): object => ({ type: ARRAY, subType: STRING, value });
  const pieces = Object.entries(model.vocab).sort((a, b) => a[1] - b[1]);
  return {
    'general.architecture': text('llama'),
    'llama.context_length': count(2 * (config.memoryTokens + config.segmentTokens)),
    'llama.embedding_length': count(config.width),
    'llama.block_count': count(config.layers),
    'llama.feed_forward_length': count(config.feedForward),
    'llama.attention.head_count': count(config.heads),
    'llama.attention.head_count_kv': count(config.keyValueHeads),
    'llama.attention.key_length': count(config.headWidth),
    'llama.attention.value_length': count(config.headWidth),
    'llama.attention.layer_norm_rms_epsilon': { type: FLOAT32, value: config.epsilon },
    'llama.rope.freq_base': { type: FLOAT32, value: config.rotaryBase },
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text('smollm'),
    'tokenizer.ggml.tokens': texts(pieces.map(([piece]) => piece)),
    'tokenizer.ggml.merges': texts(model.merges.map((pair) => pair.join(' '))),
    'tokenizer.ggml.bos_token_id': count(tokens.start),
    'tokenizer.ggml.eos_token_id': count(tokens.end),
  };
}

export async function ggufOf(source: WeightSource, entry: DecoderEntry): Promise<Buffer> {
  const shards = await Promise.all(entry.base.map((file) => source.read(file)));
  const stored = new Map(shards.flatMap((shard) => [...parseSafetensors(shard)]));
  const tensors = tensorsOf(stored, entry.config);
  const tokenizer = new TextDecoder().decode(await source.read(entry.tokenizer));
  const metadata = {
    version: { type: GGUFValueType.UINT32, value: 3 },
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    ...metadataOf(entry, JSON.parse(tokenizer) as TokenizerFile),
  } as Metadata;

  const data = tensors.map(({ bytes }) => padded(bytes));
  let offset = 0;
  const listed = tensors.flatMap(({ name, shape, type }, i) => {
    const [label, start] = [Buffer.from(`${name}.weight`), offset];
    offset += at(data, i).length;
    return [u64(label.length), label, u32(shape.length), ...shape.map(u64), u32(type), u64(start)];
  });
  const header = Buffer.concat([serializeGgufMetadata(metadata, { alignment: 1 }), ...listed]);
  return Buffer.concat([padded(header), ...data]);
}
