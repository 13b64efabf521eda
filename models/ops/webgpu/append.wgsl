// Puts keys, rotated to their positions, and values in the decoder's cache, as 16-bit floats. A
// thread takes two columns in each half of a head, which is what a rotation mixes.

struct Params {
  stride: u32,
  is_halves: u32,
  key_heads: u32,
  head_width: u32,
  sinusoid_width: u32,
  batch_size: u32,
  shared_keys: u32,
  first_row: u32,
  room: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> cache: array<u32>; // [capacity, 2 * G, D / 2]
@group(0) @binding(2) var<storage> states: array<u32>;            // [tokens, stride]
@group(0) @binding(3) var<storage> slots: array<vec2u>;           // [tokens]
@group(0) @binding(4) var<storage> angles: array<vec2f>;          // [positions, (D + S) / 2]

// Two numbers of the token's keys and values, which are at the end of its row.
fn pair_at(token: u32, pair: u32) -> vec2f {
  let end = (token + 1u) * params.stride;
  let back = params.key_heads * params.head_width - pair;
  if (params.is_halves != 0u) {
    return unpack2x16float(states[end - back]);
  }
  return bitcast<vec2f>(vec2u(states[end - 2u * back], states[end - 2u * back + 1u]));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let quarter = params.head_width / 4u;
  let head = thread.x / quarter;
  let column = thread.x % quarter;
  let token = thread.y;
  if (head >= 2u * params.key_heads) {
    return;
  }

  let slot = slots[token];
  let pair = 2u * quarter * head + column;
  var first = pair_at(token, pair);
  var second = pair_at(token, pair + quarter);
  if (head < params.key_heads) {
    let at = (params.shared_keys + slot.x) * (params.head_width + params.sinusoid_width) / 2u + column;
    let turned = first * angles[at] - second * angles[at + quarter];
    second = second * angles[at] + first * angles[at + quarter];
    first = turned;
  }
  let row = params.first_row + (slot.y % params.batch_size) * params.room + slot.x;
  let start = row * params.key_heads * params.head_width;
  cache[start + pair] = pack2x16float(first);
  cache[start + pair + quarter] = pack2x16float(second);
}
