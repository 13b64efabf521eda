// Copies new keys and values into their slots of a cache. One thread a number.

struct Params {
  width: u32,
  lanes: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> cache: array<f32>; // [capacity, lanes, width]
@group(0) @binding(2) var<storage> positions: array<u32>;         // [tokens]
@group(0) @binding(3) var<storage> rows: array<f32>;              // [tokens, width]

override THREADS: u32;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let column = thread.x;
  let token = thread.y;
  if (column < params.width) {
    let slot = positions[token] * params.lanes + token % params.lanes;
    cache[slot * params.width + column] = rows[token * params.width + column];
  }
}
