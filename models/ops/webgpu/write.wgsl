// Copies keys and values into their rows of a cache. One thread a number.

struct Params {
  width: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> cache: array<f32>; // [any, width]
@group(0) @binding(2) var<storage> slots: array<vec2u>;          // [tokens]: position, row
@group(0) @binding(3) var<storage> rows: array<f32>;              // [tokens, width]

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let column = thread.x;
  let token = thread.y;
  if (column < params.width) {
    cache[slots[token].y * params.width + column] = rows[token * params.width + column];
  }
}
