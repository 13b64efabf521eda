// Draws the next token by min-p sampling, and stores it with its log-probability, so that the next
// step needs no readback. One workgroup a sequence; each thread takes a stretch of the vocabulary.

struct Params {
  batch_size: u32,
  vocabulary: u32,
  start: u32,
  end: u32,
  special: u32,
  no_repeat: u32,
  min_tokens: u32,
  temperature: f32,
  min_p: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<vec2f>; // [1 + steps, batch_size]: token, score
@group(0) @binding(2) var<storage, read_write> slots: array<vec2u>;  // [active]: position, row
@group(0) @binding(3) var<storage, read_write> last: array<u32>;     // [active]
@group(0) @binding(4) var<storage> logits: array<f32>;               // [active, vocabulary]
@group(0) @binding(5) var<storage> noise: array<f32>;                // [steps, batch_size]

// Each has one figure for the tokens that may be drawn, and one for them all.
var<workgroup> maxima: array<vec2f, THREADS>;
var<workgroup> masses: array<vec2f, THREADS>;

var<private> index: u32;
var<private> sequence: u32;
var<private> cursor: u32;

fn written(step: u32) -> u32 {
  return u32(output[step * params.batch_size + sequence].x);
}

fn logit(token: u32) -> f32 {
  return logits[index * params.vocabulary + token];
}

// Whether the tokens before `next` are the same as the sequence's last ones.
fn same_lead_in(next: u32) -> bool {
  for (var back = 1u; back < params.no_repeat; back++) {
    if (written(next - back) != written(cursor + 1u - back)) {
      return false;
    }
  }
  return true;
}

fn allowed(token: u32) -> bool {
  let may_end = token == params.end && cursor >= params.min_tokens;
  if (token == params.start || (token < params.special && !may_end)) {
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
fn choose(largest: f32, total: f32) -> u32 {
  var remaining = noise[cursor * params.batch_size + sequence] * total;
  var found = vec2u();
  var within = 0.0;
  for (var thread = 0u; thread < THREADS && remaining >= 0.0; thread++) {
    if (masses[thread].x > 0.0) {
      found = stretch(thread);
      within = remaining;
    }
    remaining -= masses[thread].x;
  }
  var chosen = params.end;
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
  index = group.x;
  cursor = slots[index].x;
  sequence = slots[index].y % params.batch_size;
  let mine = stretch(thread);
  var largest = vec2f(-1e30);
  for (var token = mine.x; token < mine.y; token++) {
    if (logit(token) > largest.x && allowed(token)) {
      largest.x = logit(token);
    }
    largest.y = max(largest.y, logit(token));
  }
  maxima[thread] = largest;
  workgroupBarrier();

  for (var i = 0u; i < THREADS; i++) {
    largest = max(largest, maxima[i]);
  }
  var mass = vec2f();
  for (var token = mine.x; token < mine.y; token++) {
    mass += vec2f(weight(token, largest.x), exp(max(logit(token) - largest.y, -80.0)));
  }
  masses[thread] = mass;
  workgroupBarrier();
  storageBarrier(); // every thread has read the output before one changes it

  if (thread == 0u) {
    for (var i = 1u; i < THREADS; i++) {
      mass += masses[i];
    }
    let chosen = choose(largest.x, mass.x);
    let next = vec2u(cursor + 1u, (cursor + 1u) * params.batch_size + sequence);
    output[next.y] = vec2f(f32(chosen), logit(chosen) - largest.y - log(mass.y));
    slots[index] = next;
    last[index] = chosen;
  }
}
