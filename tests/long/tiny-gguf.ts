/**
 * A Llama of one layer in GGUF, about 100 KB. Its attention and feed-forward weights are zero, so each
 * token alone chooses the next, and it says `WORDS` whatever it is asked.
 */

export const WORDS = [' I', ' hear', ' you,', ' café', ' 🙂'];

const WIDTH = 32;
const ALIGNMENT = 32;
const END = 2;
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const ENCODE = { u32, i32: u32, f32: (value) => bytesOf(Float32Array.of(value)), string };

function field([name, type, value]) {
  const body = Array.isArray(value)
    ? [u32(TYPE.array), u32(TYPE[type]), u64(value.length), ...value.map(ENCODE[type])]
    : [u32(TYPE[type]), ENCODE[type](value)];
  return Buffer.concat([string(name), ...body]);
}

export function tinyGguf() {
  const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, '0');
  const tokens = [
    ['<unk>', TOKEN.unknown],
    ['<s>', TOKEN.control],
    ['</s>', TOKEN.control],
    ...Array.from({ length: 256 }, (_, byte) => [`<0x${hex(byte)}>`, TOKEN.byte]),
    ['▁', TOKEN.normal],
    ...WORDS.map((word) => [word.replace(' ', '▁'), TOKEN.normal]),
  ];
  const first = tokens.length - WORDS.length;

  // Dimension 0 stands for any other token, and dimension n for the nth word.
  const [embedding, output] = [0, 1].map(() => new Float32Array(tokens.length * WIDTH));
  for (const token of tokens.keys()) embedding[token * WIDTH + Math.max(0, token - first + 1)] = 1;
  for (let said = 0; said <= WORDS.length; said++)
    output[(said < WORDS.length ? first + said : END) * WIDTH + said] = 10;

  const ones = (name) => [name, [WIDTH], new Float32Array(WIDTH).fill(1)];
  const zeros = (name) => [`blk.0.${name}`, [WIDTH, WIDTH], new Float32Array(WIDTH * WIDTH)];
  const tensors = [
    ['token_embd', [WIDTH, tokens.length], embedding],
    ['output', [WIDTH, tokens.length], output],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map(ones),
    ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map(zeros),
  ];
  const fields = [
    ['general.architecture', 'string', 'llama'],
    ['llama.context_length', 'u32', 2048],
    ['llama.embedding_length', 'u32', WIDTH],
    ['llama.feed_forward_length', 'u32', WIDTH],
    ['llama.block_count', 'u32', 1],
    ['llama.attention.head_count', 'u32', 1],
    ['llama.attention.layer_norm_rms_epsilon', 'f32', 1e-5],
    ['tokenizer.ggml.model', 'string', 'llama'],
    ['tokenizer.ggml.tokens', 'string', tokens.map(([text]) => text)],
    ['tokenizer.ggml.scores', 'f32', tokens.map(() => 0)],
    ['tokenizer.ggml.token_type', 'i32', tokens.map(([, type]) => type)],
  ];

  // Every tensor's size is a multiple of the alignment, so only the header needs padding.
  let offset = 0;
  const entries = tensors.flatMap(([name, shape, values]) => {
    const entry = [
      string(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(offset),
    ];
    offset += values.byteLength;
    return entry;
  });
  const counts = [u32(3), u64(tensors.length), u64(fields.length)];
  const header = Buffer.concat([Buffer.from('GGUF'), ...counts, ...fields.map(field), ...entries]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...tensors.map(([, , values]) => bytesOf(values))]);
}
