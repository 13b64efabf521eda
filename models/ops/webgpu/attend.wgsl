// Relative attention over memory and segment (Dai et al. 2019). A query scores a key as
//
//   (q + u)·k + (q + v)·W_r R(distance) + b(distance)
//
// Without the table it is cross-attention with a bias by age, and without distances it is plain
// attention. One workgroup a query and head: its threads share out the keys, then the outputs.

struct Params {
  query_stride: u32,
  keys: u32,
  batch_size: u32,
  heads: u32,
  head_width: u32,
  distances: u32, // the tables' rows; 0 for plain attention
  relative: u32,
  causal: u32,
  first_distance: i32,
  scale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens, inner]
@group(0) @binding(2) var<storage> queries: array<f32>;            // [tokens, query_stride]
@group(0) @binding(3) var<storage> keys_values: array<f32>;        // [rows, 2, inner]
@group(0) @binding(4) var<storage> query_slots: array<vec2i>;     // [tokens]: position, row
@group(0) @binding(5) var<storage> key_slots: array<vec2i>;       // [keys]
@group(0) @binding(6) var<storage> bias: array<f32>;               // [distances, heads]
@group(0) @binding(7) var<storage> query_biases: array<f32>;       // [2, inner]: u, then v
@group(0) @binding(8) var<storage> table: array<f32>;              // [distances, inner]

const HIDDEN = -1e30;
const NEGLIGIBLE = 1e-9; // as a share of the largest weight

var<workgroup> scores: array<f32, MAX_KEYS>;
var<workgroup> maxima: array<f32, THREADS>;

// Where a key begins, among those of the query's own sequence.
fn key_start(token: u32, key: u32, inner: u32) -> u32 {
  if (params.distances == 0u) {
    return key * 2u * inner;
  }
  return (u32(key_slots[key].y) + u32(query_slots[token].y) % params.batch_size) * 2u * inner;
}

fn score(token: u32, head: u32, key: u32) -> f32 {
  var total = 0.0;
  var row = 0u;
  if (params.distances != 0u) {
    let apart = query_slots[token].x - key_slots[key].x;
    if (params.causal != 0u && apart < 0) {
      return HIDDEN;
    }
    row = u32(clamp(apart - params.first_distance, 0, i32(params.distances) - 1));
    total = bias[row * params.heads + head];
  }

  let inner = params.heads * params.head_width;
  let start = key_start(token, key, inner);
  for (var column = head * params.head_width; column < (head + 1u) * params.head_width; column++) {
    let q = queries[token * params.query_stride + column];
    let k = keys_values[start + column];
    if (params.relative != 0u) {
      let u = query_biases[column];
      let v = query_biases[inner + column];
      total += (q + u) * k + (q + v) * table[row * inner + column];
    } else {
      total += q * k;
    }
  }
  return params.scale * total;
}

// The values' mean in one column, weighted by the exponentiated scores.
fn mix_values(token: u32, column: u32, inner: u32) -> f32 {
  var mixed = 0.0;
  var total = 0.0;
  for (var key = 0u; key < params.keys; key++) {
    if (scores[key] > NEGLIGIBLE) {
      mixed += scores[key] * keys_values[key_start(token, key, inner) + inner + column];
      total += scores[key];
    }
  }
  return mixed / total;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let head = group.x;
  let token = group.y;

  var largest = HIDDEN;
  for (var key = thread; key < params.keys; key += THREADS) {
    scores[key] = score(token, head, key);
    largest = max(largest, scores[key]);
  }
  maxima[thread] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  for (var key = thread; key < params.keys; key += THREADS) {
    scores[key] = exp(max(scores[key] - largest, -80.0));
  }
  workgroupBarrier();

  let inner = params.heads * params.head_width;
  for (var d = thread; d < params.head_width; d += THREADS) {
    let column = head * params.head_width + d;
    output[token * inner + column] = mix_values(token, column, inner);
  }
}
