// The last `width` numbers of each row as 16-bit floats. One thread a pair.

struct Params {
  stride: u32,
  width: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<u32>; // [tokens, width / 2]
@group(0) @binding(2) var<storage> input: array<vec2f>;            // [tokens, stride / 2]

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let token = thread.y;
  if (thread.x < params.width / 2u) {
    let pair = input[((token + 1u) * params.stride - params.width) / 2u + thread.x];
    output[token * params.width / 2u + thread.x] = pack2x16float(pair);
  }
}
