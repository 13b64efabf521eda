// Layer normalisation. One workgroup a token.

struct Params {
  width: u32,
  epsilon: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens, width]
@group(0) @binding(2) var<storage> input: array<f32>;              // [tokens, width]
@group(0) @binding(3) var<storage> gain: array<f32>;               // [width]
@group(0) @binding(4) var<storage> bias: array<f32>;               // [width]

var<workgroup> shares: array<f32, THREADS>;

// Every thread gives its share of a sum over the row, and gets the row's mean.
fn row_mean(thread: u32, share: f32) -> f32 {
  shares[thread] = share;
  workgroupBarrier();
  var total = 0.0;
  for (var i = 0u; i < THREADS; i++) {
    total += shares[i];
  }
  workgroupBarrier();
  return total / f32(params.width);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let start = group.x * params.width;
  var total = 0.0;
  for (var i = thread; i < params.width; i += THREADS) {
    total += input[start + i];
  }
  let mean = row_mean(thread, total);

  var squares = 0.0;
  for (var i = thread; i < params.width; i += THREADS) {
    let centred = input[start + i] - mean;
    squares += centred * centred;
  }
  let deviation = sqrt(row_mean(thread, squares) + params.epsilon);

  for (var i = thread; i < params.width; i += THREADS) {
    output[start + i] = (input[start + i] - mean) / deviation * gain[i] + bias[i];
  }
}
