// Embed-add-normalise: looks a token up in the 8-bit table, adds a row to it, and normalises the
// sum. One workgroup a token.

struct Params {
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
@group(0) @binding(4) var<storage> by_row: array<vec2f>;           // [vocabulary]: scale, bias
@group(0) @binding(5) var<storage> addend: array<f32>;             // [addend_rows, width]
@group(0) @binding(6) var<storage> gain: array<f32>;               // [width]
@group(0) @binding(7) var<storage> bias: array<f32>;               // [width]

var<workgroup> shares: array<f32, THREADS>;

// The mean of a row's differences from `centre`, or of their squares. A thread reads only the
// columns that it wrote.
fn row_mean(start: u32, thread: u32, centre: f32, squared: bool) -> f32 {
  var share = 0.0;
  for (var i = thread; i < params.width; i += THREADS) {
    let apart = output[start + i] - centre;
    share += select(apart, apart * apart, squared);
  }
  shares[thread] = share;
  workgroupBarrier();
  var total = 0.0;
  for (var i = 0u; i < THREADS; i++) {
    total += shares[i];
  }
  workgroupBarrier();
  return total / f32(params.width);
}

struct Moments {
  mean: f32,
  deviation: f32,
}

fn moments(start: u32, thread: u32) -> Moments {
  let mean = row_mean(start, thread, 0.0, false);
  return Moments(mean, sqrt(row_mean(start, thread, mean, true) + params.epsilon));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let token = group.x;
  let id = ids[token];
  let start = token * params.width;
  for (var i = thread; i < params.width; i += THREADS) {
    let four = unpack4x8snorm(table[(i / 4u) * params.vocabulary + id]);
    output[start + i] = four[i % 4u] * 127.0 * by_row[id].x;
  }
  if (params.addend_rows == 0u) {
    return;
  }

  let word = moments(start, thread);
  let addend_start = (token % params.addend_rows) * params.width;
  for (var i = thread; i < params.width; i += THREADS) {
    output[start + i] += addend[addend_start + i];
  }
  let summed = moments(start, thread);
  for (var i = thread; i < params.width; i += THREADS) {
    let normed = (output[start + i] - summed.mean) / summed.deviation;
    if (params.affine != 0u) {
      output[start + i] = normed * gain[i] + bias[i];
    } else {
      output[start + i] = normed * word.deviation + word.mean;
    }
  }
}
