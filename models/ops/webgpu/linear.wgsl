// Quantised linear: multiplies by the packed 8-bit matrix directly, then applies the epilogue.
// One thread an output. Neighbouring threads read neighbouring words of the matrix.

struct Params {
  rows: u32,
  columns: u32,
  has_bias: u32,
  has_gelu: u32,
  has_times: u32,
  has_plus: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens, rows]
@group(0) @binding(2) var<storage> input: array<f32>;              // [tokens, columns]
@group(0) @binding(3) var<storage> weights: array<u32>;            // [columns / 4, rows]
@group(0) @binding(4) var<storage> scales: array<f32>;             // [rows]
@group(0) @binding(5) var<storage> bias: array<f32>;               // [rows]
@group(0) @binding(6) var<storage> times: array<f32>;              // [tokens, rows]
@group(0) @binding(7) var<storage> plus: array<f32>;               // [tokens, rows]

override THREADS: u32;

fn gelu(x: f32) -> f32 {
  // Some drivers compute tanh from exp, and give NaN for a large argument.
  let z = clamp(0.7978845608 * (x + 0.044715 * x * x * x), -15.0, 15.0);
  return 0.5 * x * (1.0 + tanh(z));
}

fn product(token: u32, row: u32) -> f32 {
  let whole_words = params.columns / 4u;
  var i = token * params.columns;
  var total = 0.0;
  for (var word = 0u; word < whole_words; word++) {
    let x = vec4f(input[i], input[i + 1u], input[i + 2u], input[i + 3u]);
    total += dot(x, unpack4x8snorm(weights[word * params.rows + row]));
    i += 4u;
  }
  for (var byte = 0u; byte < params.columns % 4u; byte++) {
    total += input[i + byte] * unpack4x8snorm(weights[whole_words * params.rows + row])[byte];
  }
  return total * 127.0 * scales[row]; // unpacking divided by 127
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let row = thread.x;
  let token = thread.y;
  if (row >= params.rows) {
    return;
  }
  let index = token * params.rows + row;
  var value = product(token, row);
  if (params.has_bias != 0u) {
    value += bias[row];
  }
  if (params.has_gelu != 0u) {
    value = gelu(value);
  }
  if (params.has_times != 0u) {
    value *= times[index];
  }
  if (params.has_plus != 0u) {
    value += plus[index];
  }
  output[index] = value;
}
