// Quantised linear: multiplies by the packed 8-bit matrix directly. The RMS normalisation before it,
// and the bias, activation, residual and write to a cache after it, are part of the same dispatch.
//
// A thread takes one output for TOKENS tokens, so it fetches and unpacks a weight once for them all.
// SPLIT threads share out that output's columns. Neighbouring threads read neighbouring words.

struct Params {
  tokens: u32,
  rows: u32,
  columns: u32,
  outputs: u32,
  activation: u32,
  has_norm: u32,
  has_plus: u32,
  cache_width: u32, // 0 with no cache
  epsilon: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens, outputs]
@group(0) @binding(2) var<storage, read_write> cache: array<f32>;  // [any, cache_width]
@group(0) @binding(3) var<storage> input: array<f32>;              // [tokens, columns]
@group(0) @binding(4) var<storage> weights: array<u32>;            // [columns / 4, rows]
@group(0) @binding(5) var<storage> by_row: array<vec2f>;           // [rows]: scale, bias
@group(0) @binding(6) var<storage> gain: array<f32>;               // [columns]
@group(0) @binding(7) var<storage> plus: array<f32>;               // [tokens, outputs]
@group(0) @binding(8) var<storage> slots: array<vec2u>;           // [tokens]

const GELU = 1u;
const GATED = 2u;

// For each token: its product with the output's row, with the row that the gate lets by, and with itself.
alias Sums = array<vec3f, TOKENS>;

var<workgroup> shares: array<vec3f, THREADS>;

fn gelu(x: f32) -> f32 {
  // Some drivers compute tanh from exp, and give NaN for a large argument.
  let z = clamp(0.7978845608 * (x + 0.044715 * x * x * x), -15.0, 15.0);
  return 0.5 * x * (1.0 + tanh(z));
}

// One thread's share of the sums: every SPLIT-th word, from `part` on.
fn multiply(first_token: u32, row: u32, part: u32) -> Sums {
  var sums = Sums();
  for (var word = part; 4u * word < params.columns; word += SPLIT) {
    // The last word may run past the columns. Its padding is zero, and must not count as input.
    let wanted = vec4u(0u, 1u, 2u, 3u) + 4u * word;
    let c = min(wanted, vec4u(params.columns - 1u));
    var own = unpack4x8snorm(weights[word * params.rows + row]);
    var gated = vec4f();
    if (params.activation == GATED) {
      gated = unpack4x8snorm(weights[word * params.rows + params.outputs + row]);
    }
    if (params.has_norm != 0u) {
      let gains = vec4f(gain[c.x], gain[c.y], gain[c.z], gain[c.w]);
      own *= gains;
      gated *= gains;
    }
    for (var t = 0u; t < TOKENS; t++) {
      let i = c + min(first_token + t, params.tokens - 1u) * params.columns;
      let x = select(vec4f(), vec4f(input[i.x], input[i.y], input[i.z], input[i.w]), c == wanted);
      sums[t] += vec3f(dot(x, own), dot(x, gated), dot(x, x));
    }
  }
  return sums;
}

fn finish(token: u32, row: u32, sums: vec3f) {
  var scale = 127.0; // unpacking divided by 127
  if (params.has_norm != 0u) {
    scale /= sqrt(sums.z / f32(params.columns) + params.epsilon);
  }
  var value = sums.x * scale * by_row[row].x + by_row[row].y;
  if (params.activation >= GELU) {
    value = gelu(value);
  }
  if (params.activation == GATED) {
    let other = by_row[params.outputs + row];
    value *= sums.y * scale * other.x + other.y;
  }
  let index = token * params.outputs + row;
  if (params.has_plus != 0u) {
    value += plus[index];
  }
  output[index] = value;
  let first_cached = params.outputs - params.cache_width;
  if (row >= first_cached) {
    cache[slots[token].y * params.cache_width + row - first_cached] = value;
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let rows_here = THREADS / SPLIT;
  let row = group.x * rows_here + thread % rows_here;
  let part = thread / rows_here;
  let first_token = group.y * TOKENS;

  var sums = multiply(first_token, min(row, params.outputs - 1u), part);
  for (var t = 0u; t < TOKENS; t++) {
    if (SPLIT > 1u) {
      shares[thread] = sums[t];
      workgroupBarrier();
      for (var other = 1u; part == 0u && other < SPLIT; other++) {
        sums[t] += shares[thread + other * rows_here];
      }
      workgroupBarrier();
    }
    if (part == 0u && row < params.outputs && first_token + t < params.tokens) {
      finish(first_token + t, row, sums[t]);
    }
  }
}
