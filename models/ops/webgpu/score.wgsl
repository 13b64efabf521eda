// The log-probability of each row's target token, so that logits are never read back. One
// workgroup a row.

struct Params {
  vocabulary: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<f32>; // [tokens]
@group(0) @binding(2) var<storage> logits: array<f32>;             // [tokens, vocabulary]
@group(0) @binding(3) var<storage> targets: array<u32>;            // [tokens]

var<workgroup> maxima: array<f32, THREADS>;
var<workgroup> masses: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let start = group.x * params.vocabulary;
  var largest = -1e30;
  for (var i = thread; i < params.vocabulary; i += THREADS) {
    largest = max(largest, logits[start + i]);
  }
  maxima[thread] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  var mass = 0.0;
  for (var i = thread; i < params.vocabulary; i += THREADS) {
    mass += exp(max(logits[start + i] - largest, -80.0));
  }
  masses[thread] = mass;
  workgroupBarrier();

  if (thread == 0u) {
    for (var i = 1u; i < THREADS; i++) {
      mass += masses[i];
    }
    output[group.x] = logits[start + targets[group.x]] - largest - log(mass);
  }
}
