// Embed-add-normalise: looks a token up in the 8-bit table, adds a row to it, and normalises the
// sum. One thread a token.

struct Params {
  tokens: u32,
  width: u32,
  vocabulary: u32,
  addend_rows: u32, // 0 for a plain lookup
  affine: u32,      // 0 puts the sum back at its word's own mean and deviation
  epsilon: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens, width]
@group(0) @binding(2) var<storage> ids: array<u32>;                // [tokens]
@group(0) @binding(3) var<storage> table: array<u32>;              // [width / 4, vocabulary]
@group(0) @binding(4) var<storage> scales: array<f32>;             // [vocabulary]
@group(0) @binding(5) var<storage> addend: array<f32>;             // [addend_rows, width]
@group(0) @binding(6) var<storage> gain: array<f32>;               // [width]
@group(0) @binding(7) var<storage> bias: array<f32>;               // [width]

override THREADS: u32;

struct Moments {
  mean: f32,
  deviation: f32,
}

fn moments(start: u32) -> Moments {
  var total = 0.0;
  for (var i = 0u; i < params.width; i++) {
    total += output[start + i];
  }
  let mean = total / f32(params.width);
  var squares = 0.0;
  for (var i = 0u; i < params.width; i++) {
    let centred = output[start + i] - mean;
    squares += centred * centred;
  }
  return Moments(mean, sqrt(squares / f32(params.width) + params.epsilon));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let token = thread.x;
  if (token >= params.tokens) {
    return;
  }
  let id = ids[token];
  let start = token * params.width;
  for (var i = 0u; i < params.width; i++) {
    let four = unpack4x8snorm(table[(i / 4u) * params.vocabulary + id]);
    output[start + i] = four[i % 4u] * 127.0 * scales[id];
  }
  if (params.addend_rows == 0u) {
    return;
  }

  let word = moments(start);
  let addend_start = (token % params.addend_rows) * params.width;
  for (var i = 0u; i < params.width; i++) {
    output[start + i] += addend[addend_start + i];
  }
  let summed = moments(start);
  for (var i = 0u; i < params.width; i++) {
    let normed = (output[start + i] - summed.mean) / summed.deviation;
    if (params.affine != 0u) {
      output[start + i] = normed * gain[i] + bias[i];
    } else {
      output[start + i] = normed * word.deviation + word.mean;
    }
  }
}
