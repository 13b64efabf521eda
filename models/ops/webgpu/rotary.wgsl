// The decoder's attention. A query at i scores a key at j as
//
//   (rotary (q + u)·k + (q + v)·W_r R(i − j)) / √D
//
// With p = W_rᵀ(q + v), the second term is p rotated by i, dotted with the sinusoid at j. One softmax
// covers the keys that all sequences share and the query's own. One workgroup a query and head: its
// threads share out the keys, and then both the keys and the columns of the values.

struct Params {
  query_stride: u32,
  heads: u32,
  key_heads: u32,
  head_width: u32,
  sinusoid_width: u32,
  batch_size: u32,
  shared_keys: u32,
  first_row: u32,
  room: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<vec4f>; // [tokens, H * D / 4]
@group(0) @binding(2) var<storage> queries: array<vec4f>;            // [tokens, query_stride / 4]
@group(0) @binding(3) var<storage> cache: array<vec4u>;              // [capacity, 2 * G, D / 8]
@group(0) @binding(4) var<storage> slots: array<vec2u>;              // [tokens]
@group(0) @binding(5) var<storage> angles: array<vec4f>;             // [positions, (D + S) / 4]
@group(0) @binding(6) var<storage> relative: array<vec4f>;           // u, v, then W_r [H * D, S / 4]

// Widths here count fours: the rotated q + u, and then p.
var<workgroup> query: array<vec4f, MAX_QUERY / 4u>;
var<workgroup> scores: array<f32, MAX_KEYS>;
var<workgroup> maxima: array<f32, THREADS>;
var<workgroup> totals: array<f32, THREADS>;
var<workgroup> mixed: array<mat2x4f, THREADS>;

var<private> token: u32;
var<private> head: u32;
var<private> own_row: u32;

fn floats(words: vec2u) -> vec4f {
  return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}

// Four columns of q + u, or past the head's width, of p.
fn unrotated(four: u32) -> vec4f {
  let width = params.head_width / 4u;
  let waves = params.sinusoid_width / 4u;
  let inner = params.heads * width;
  let q = token * params.query_stride / 4u + head * width;
  if (four < width) {
    return queries[q + four] + relative[head * width + four];
  }
  var p = vec4f();
  for (var i = 0u; i < width; i++) {
    let at = 2u * inner + 4u * (head * width + i) * waves + four - width;
    let rows = mat4x4f(
      relative[at], relative[at + waves], relative[at + 2u * waves], relative[at + 3u * waves],
    );
    p += rows * (queries[q + i] + relative[inner + head * width + i]);
  }
  return p;
}

// Each thread rotates one pair of fours.
fn prepare_query(thread: u32, position: u32) {
  let width = params.head_width / 4u;
  let waves = params.sinusoid_width / 4u;
  if (thread < (width + waves) / 2u) {
    let is_wave = thread >= width / 2u;
    let first = select(thread, thread + width / 2u, is_wave);
    let second = first + select(width, waves, is_wave) / 2u;
    let a = unrotated(first);
    let b = unrotated(second);
    let cosines = angles[position * (width + waves) + first];
    let sines = angles[position * (width + waves) + second];
    query[first] = a * cosines - b * sines;
    query[second] = b * cosines + a * sines;
  }
}

// Where the key at a position begins. Its value is G heads further on.
fn key_start(position: u32) -> u32 {
  let row = select(position, own_row + position - params.shared_keys, position >= params.shared_keys);
  let key_head = head / (params.heads / params.key_heads);
  return (2u * row * params.key_heads + key_head) * params.head_width / 8u;
}

fn score(position: u32) -> f32 {
  let width = params.head_width / 4u;
  let half = params.sinusoid_width / 8u;
  let start = key_start(position);
  var sums = vec4f();
  for (var i = 0u; i < width / 2u; i++) {
    let words = cache[start + i];
    sums += query[2u * i] * floats(words.xy) + query[2u * i + 1u] * floats(words.zw);
  }
  let waves = position * (width + 2u * half) + width;
  for (var i = 0u; i < half; i++) {
    sums += query[width + half + i] * angles[waves + i] - query[width + i] * angles[waves + half + i];
  }
  return dot(sums, vec4f(inverseSqrt(f32(params.head_width))));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  head = group.x;
  token = group.y;
  own_row = params.first_row + (slots[token].y % params.batch_size) * params.room;
  let keys = params.shared_keys + slots[token].x + 1u;
  prepare_query(thread, keys - 1u);
  workgroupBarrier();

  var largest = -1e30;
  for (var key = thread; key < keys; key += THREADS) {
    let found = score(key);
    scores[key] = found;
    largest = max(largest, found);
  }
  maxima[thread] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  // A thread takes eight columns of every `stripes`th value.
  let eights = params.head_width / 8u;
  let stripes = THREADS / eights;
  var sums = mat2x4f();
  var total = 0.0;
  for (var key = thread / eights; key < keys; key += stripes) {
    let weight = exp(max(scores[key] - largest, -80.0));
    let words = cache[key_start(key) + params.key_heads * eights + thread % eights];
    sums += mat2x4f(floats(words.xy), floats(words.zw)) * weight;
    total += weight;
  }
  mixed[thread] = sums;
  totals[thread] = total;
  workgroupBarrier();

  if (thread < eights) {
    for (var stripe = 1u; stripe < stripes; stripe++) {
      sums += mixed[stripe * eights + thread];
      total += totals[stripe * eights + thread];
    }
    let at = 2u * ((token * params.heads + head) * eights + thread);
    output[at] = sums[0] / total;
    output[at + 1u] = sums[1] / total;
  }
}
