// Draws the next token by min-p sampling, and appends it to the draft, so that the next step can
// run with no readback. One workgroup; each thread takes one stretch of the vocabulary.

struct Params {
  vocabulary: u32,
  no_repeat: u32,
  min_tokens: u32,
  temperature: f32,
  min_p: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> tokens: array<u32>; // [1 + steps]
@group(0) @binding(2) var<storage, read_write> cursor: u32;
@group(0) @binding(3) var<storage, read_write> last: u32;
@group(0) @binding(4) var<storage> logits: array<f32>;             // [vocabulary]
@group(0) @binding(5) var<storage> noise: array<f32>;              // [steps]

override THREADS: u32;
const END = 1u;
const SPECIAL_TOKENS = 3u;

var<workgroup> maxima: array<f32, THREADS>;
var<workgroup> masses: array<f32, THREADS>;

// Whether the tokens before `next` are the same as the draft's last ones.
fn same_lead_in(next: u32) -> bool {
  for (var back = 1u; back < params.no_repeat; back++) {
    if (tokens[next - back] != tokens[cursor + 1u - back]) {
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
    if (tokens[next] == token && same_lead_in(next)) {
      return false;
    }
  }
  return true;
}

// The token's probability as a share of the likeliest token's, or 0 if it can't be drawn.
fn weight(token: u32, largest: f32) -> f32 {
  let share = exp(clamp((logits[token] - largest) / params.temperature, -80.0, 0.0));
  if (share >= params.min_p && allowed(token)) {
    return share;
  }
  return 0.0;
}

// The first token of a thread's stretch, and the one after its last.
fn stretch(lane: u32) -> vec2u {
  return vec2u(lane, lane + 1u) * params.vocabulary / THREADS;
}

// Walks the cumulative weights to the draw: first by stretches, then within one.
fn choose(largest: f32) -> u32 {
  var total = 0.0;
  for (var lane = 0u; lane < THREADS; lane++) {
    total += masses[lane];
  }
  var remaining = noise[cursor] * total;
  var found = vec2u();
  var within = 0.0;
  for (var lane = 0u; lane < THREADS && remaining >= 0.0; lane++) {
    if (masses[lane] > 0.0) {
      found = stretch(lane);
      within = remaining;
    }
    remaining -= masses[lane];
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
fn main(@builtin(local_invocation_index) lane: u32) {
  let mine = stretch(lane);
  var largest = -1e30;
  for (var token = mine.x; token < mine.y; token++) {
    if (logits[token] > largest && allowed(token)) {
      largest = logits[token];
    }
  }
  maxima[lane] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  var mass = 0.0;
  for (var token = mine.x; token < mine.y; token++) {
    mass += weight(token, largest);
  }
  masses[lane] = mass;
  workgroupBarrier();
  storageBarrier(); // every thread has read the draft before one changes it

  if (lane == 0u) {
    let chosen = choose(largest);
    cursor += 1u;
    tokens[cursor] = chosen;
    last = chosen;
  }
}
