// Draws the next token by min-p sampling, and appends it to the draft, so that the next step can
// run with no readback. One workgroup a lane; each thread takes one stretch of the vocabulary.

struct Params {
  lanes: u32,
  vocabulary: u32,
  no_repeat: u32,
  min_tokens: u32,
  temperature: f32,
  min_p: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> tokens: array<u32>;  // [1 + steps, lanes]
@group(0) @binding(2) var<storage, read_write> cursors: array<u32>; // [lanes]
@group(0) @binding(3) var<storage, read_write> last: array<u32>;    // [lanes]
@group(0) @binding(4) var<storage> logits: array<f32>;              // [lanes, vocabulary]
@group(0) @binding(5) var<storage> noise: array<f32>;               // [steps, lanes]

override THREADS: u32;
const END = 1u;
const SPECIAL_TOKENS = 3u;

var<workgroup> maxima: array<f32, THREADS>;
var<workgroup> masses: array<f32, THREADS>;

var<private> lane: u32;
var<private> cursor: u32;

fn written(step: u32) -> u32 {
  return tokens[step * params.lanes + lane];
}

fn logit(token: u32) -> f32 {
  return logits[lane * params.vocabulary + token];
}

// Whether the tokens before `next` are the same as the draft's last ones.
fn same_lead_in(next: u32) -> bool {
  for (var back = 1u; back < params.no_repeat; back++) {
    if (written(next - back) != written(cursor + 1u - back)) {
      return false;
    }
  }
  return true;
}

fn allowed(token: u32) -> bool {
  if (token < SPECIAL_TOKENS && (token != END || cursor < params.min_tokens)) {
    return false;
  }
  for (var next = params.no_repeat - 1u; next <= cursor; next++) {
    if (written(next) == token && same_lead_in(next)) {
      return false;
    }
  }
  return true;
}

// The token's probability as a share of the likeliest token's, or 0 if it can't be drawn.
fn weight(token: u32, largest: f32) -> f32 {
  let share = exp(clamp((logit(token) - largest) / params.temperature, -80.0, 0.0));
  if (share >= params.min_p && allowed(token)) {
    return share;
  }
  return 0.0;
}

// The first token of a thread's stretch, and the one after its last.
fn stretch(thread: u32) -> vec2u {
  return vec2u(thread, thread + 1u) * params.vocabulary / THREADS;
}

// Walks the cumulative weights to the draw: first by stretches, then within one.
fn choose(largest: f32) -> u32 {
  var total = 0.0;
  for (var thread = 0u; thread < THREADS; thread++) {
    total += masses[thread];
  }
  var remaining = noise[cursor * params.lanes + lane] * total;
  var found = vec2u();
  var within = 0.0;
  for (var thread = 0u; thread < THREADS && remaining >= 0.0; thread++) {
    if (masses[thread] > 0.0) {
      found = stretch(thread);
      within = remaining;
    }
    remaining -= masses[thread];
  }
  var chosen = END;
  for (var token = found.x; token < found.y && within >= 0.0; token++) {
    let share = weight(token, largest);
    if (share > 0.0) {
      chosen = token;
    }
    within -= share;
  }
  return chosen;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  lane = group.x;
  cursor = cursors[lane];
  let mine = stretch(thread);
  var largest = -1e30;
  for (var token = mine.x; token < mine.y; token++) {
    if (logit(token) > largest && allowed(token)) {
      largest = logit(token);
    }
  }
  maxima[thread] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  var mass = 0.0;
  for (var token = mine.x; token < mine.y; token++) {
    mass += weight(token, largest);
  }
  masses[thread] = mass;
  workgroupBarrier();
  storageBarrier(); // every thread has read the draft before one changes it

  if (thread == 0u) {
    let chosen = choose(largest);
    cursors[lane] = cursor + 1u;
    tokens[(cursor + 1u) * params.lanes + lane] = chosen;
    last[lane] = chosen;
  }
}
