// y = W x + B A x, with W at 4 bits and the adapter at 8, as `four-bit.ts` lays them out. The RMS
// normalisation before it, and the gate and residual after it, are part of the same dispatch.
//
// A *team* of SPLIT threads shares out the columns of four rows, for TOKENS tokens. Every workgroup
// works out A x for itself, which is cheaper than a dispatch of its own.
//
// A variant supplies `multiply_group` and `sum_over_team`.

struct Params {
  tokens: u32,
  rows: u32,
  columns: u32,
  rank: u32,
  outputs: u32,
  has_norm: u32,
  gated: u32,
  has_plus: u32,
  epsilon: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<vec4f>; // [tokens, outputs / 4]
@group(0) @binding(2) var<storage> input: array<vec4f>;              // [tokens, columns / 4]
@group(0) @binding(3) var<storage> base: array<vec4u>;
@group(0) @binding(4) var<storage> adapter: array<vec4u>;
@group(0) @binding(5) var<storage> gain: array<vec4f>;               // [columns / 4]
@group(0) @binding(6) var<storage> plus: array<vec4f>;               // [tokens, outputs / 4]

const TEAMS = THREADS / SPLIT;
const NARROW = max(TEAMS, MAX_RANK / 4u);

// Four rows' sums for each token.
alias Sums = array<vec4f, TOKENS>;

// Partial sums of A x, [stripes, rank / 4], and of the squares of x, by stripe.
var<workgroup> narrow: array<Sums, NARROW>;
var<workgroup> squares: array<array<f32, TOKENS>, max(1u, TEAMS / 4u)>;

var<private> first_token: u32;

// Four columns of a token's input. A token past the end repeats the last.
fn raw_input(t: u32, word: u32) -> vec4f {
  return input[min(first_token + t, params.tokens - 1u) * (params.columns / 4u) + word];
}

fn gains(word: u32) -> vec4f {
  if (params.has_norm != 0u) {
    return gain[word];
  }
  return vec4f(1.0);
}

// Four columns of four rows at 8 bits, each row a column of the result, divided by 127.
fn eight_bit(words: vec4u) -> mat4x4f {
  return mat4x4f(
    unpack4x8snorm(words.x), unpack4x8snorm(words.y), unpack4x8snorm(words.z), unpack4x8snorm(words.w),
  );
}

// The same for the low half of each byte, as levels from -8 to 7.
fn four_bit(words: vec4u) -> mat4x4f {
  let low = words & vec4u(0x0f0f0f0fu);
  return mat4x4f(
    unpack4x8unorm(low.x) * 255.0 - 8.0, unpack4x8unorm(low.y) * 255.0 - 8.0,
    unpack4x8unorm(low.z) * 255.0 - 8.0, unpack4x8unorm(low.w) * 255.0 - 8.0,
  );
}

// The scales of four rows of A, or from `rank / 4` on, of B.
fn adapter_scales(four: u32) -> vec4f {
  return 127.0 * bitcast<vec4f>(adapter[params.rank * (params.columns + params.rows) / 16u + four]);
}

// Where there are more teams than A has fours of rows, several teams share out the columns of each.
fn stripes() -> u32 {
  return max(1u, 4u * TEAMS / params.rank);
}

// Fills `narrow` and `squares`.
fn multiply_by_a(thread: u32) {
  let fours = params.rank / 4u;
  let words = params.columns / 4u;
  for (var first = 0u; first < fours * stripes(); first += TEAMS) {
    let item = first + thread / SPLIT;
    let four = item % fours;
    let stripe = item / fours;
    var sums = Sums();
    var own_squares = Sums();
    for (var word = stripe * SPLIT + thread % SPLIT; word < words; word += stripes() * SPLIT) {
      let a = eight_bit(adapter[four * words + word]);
      let g = gains(word);
      for (var t = 0u; t < TOKENS; t++) {
        let x = raw_input(t, word);
        sums[t] += (x * g) * a;
        own_squares[t] += x * x;
      }
    }
    sums = sum_over_team(sums, thread);
    if (params.has_norm != 0u) {
      own_squares = sum_over_team(own_squares, thread);
    }
    for (var t = 0u; t < TOKENS; t++) {
      if (thread % SPLIT == 0u && stripe < stripes()) {
        narrow[item][t] = sums[t] * adapter_scales(four);
        if (four == 0u) {
          squares[stripe][t] = dot(own_squares[t], vec4f(1.0));
        }
      }
    }
  }
  workgroupBarrier();
}

// Four rows of W x + B A x. Only the first thread of the team gets them.
fn multiply(four: u32, thread: u32) -> Sums {
  let groups = params.columns / 32u;
  var sums = Sums();
  for (var group = thread % SPLIT; group < groups; group += SPLIT) {
    let block = four * groups + group;
    let both = base[params.rows * groups + block / 2u];
    let halves = select(both.xy, both.zw, block % 2u == 1u);
    let scales = vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
    var products = multiply_group(4u * block, 8u * group);
    for (var t = 0u; t < TOKENS; t++) {
      sums[t] += products[t] * scales;
    }
  }

  let fours = params.rank / 4u;
  for (var item = thread % SPLIT; item < fours * stripes(); item += SPLIT) {
    let b = eight_bit(adapter[params.rank * params.columns / 16u + four * fours + item % fours]);
    for (var t = 0u; t < TOKENS; t++) {
      sums[t] += (narrow[item][t] * b) * adapter_scales(fours + four);
    }
  }
  return sum_over_team(sums, thread);
}

// What normalising multiplies a token's input by.
fn norm_factor(t: u32) -> f32 {
  if (params.has_norm == 0u) {
    return 1.0;
  }
  var total = 0.0;
  for (var stripe = 0u; stripe < stripes(); stripe++) {
    total += squares[stripe][t];
  }
  return inverseSqrt(total / f32(params.columns) + params.epsilon);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  first_token = group.y * TOKENS;
  multiply_by_a(thread);

  let fours = params.outputs / 4u;
  let four = group.x * TEAMS + thread / SPLIT;
  var own = multiply(min(four, fours - 1u), thread);
  var gated = Sums();
  if (params.gated != 0u) {
    gated = multiply(fours + min(four, fours - 1u), thread);
  }

  for (var t = 0u; t < TOKENS; t++) {
    if (thread % SPLIT == 0u && four < fours && first_token + t < params.tokens) {
      let factor = norm_factor(t);
      var y = own[t] * factor;
      if (params.gated != 0u) {
        y *= gated[t] * factor / (1.0 + exp(clamp(-y, vec4f(-30.0), vec4f(30.0))));
      }
      let index = (first_token + t) * fours + four;
      if (params.has_plus != 0u) {
        y += plus[index];
      }
      output[index] = y;
    }
  }
}
