// One step of an LSTM, from its gates' two products. One thread a cell.

struct Params {
  cells: u32,
  step: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> hidden: array<f32>; // [cells]
@group(0) @binding(2) var<storage, read_write> cell: array<f32>;   // [cells]
@group(0) @binding(3) var<storage> inputs: array<f32>;             // [tokens, 4, cells]
@group(0) @binding(4) var<storage> recurrent: array<f32>;          // [4, cells]
@group(0) @binding(5) var<storage> before: array<f32>;             // [cells]

// Some drivers compute tanh through exp, and give NaN for a large value. In f32 it is 1 from here.
const SATURATED = 10.0;

fn squash(x: f32) -> f32 {
  return tanh(clamp(x, -SATURATED, SATURATED));
}

fn sigmoid(x: f32) -> f32 {
  return 0.5 + 0.5 * squash(0.5 * x);
}

fn gate(block: u32, i: u32) -> f32 {
  return inputs[(4u * params.step + block) * params.cells + i] + recurrent[block * params.cells + i];
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i < params.cells) {
    let kept = sigmoid(gate(1u, i)) * before[i] + sigmoid(gate(0u, i)) * squash(gate(2u, i));
    cell[i] = kept;
    hidden[i] = sigmoid(gate(3u, i)) * squash(kept);
  }
}
