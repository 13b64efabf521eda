// As `group-f32.wgsl`, in 16-bit floats, which many phones multiply twice as fast. Some activations
// are in the tens of thousands, so each group of input is first divided by its largest.

enable f16;

fn multiply_group(first: u32, word: u32) -> Sums {
  var levels: array<mat4x4h, 8>;
  for (var i = 0u; i < 4u; i++) {
    let words = base[first + i];
    levels[i] = mat4x4h(four_bit(words));
    levels[4u + i] = mat4x4h(four_bit(words >> vec4u(4u)));
  }

  var sums = Sums();
  for (var t = 0u; t < TOKENS; t++) {
    var x: array<vec4f, 8>;
    var sizes = vec4f(1e-20);
    for (var i = 0u; i < 8u; i++) {
      x[i] = raw_input(t, word + i) * gains(word + i);
      sizes = max(sizes, abs(x[i]));
    }
    let peak = max(max(sizes.x, sizes.y), max(sizes.z, sizes.w));
    let shrink = 1.0 / peak;
    for (var i = 0u; i < 4u; i++) {
      let pair = vec4h(x[i] * shrink) * levels[i] + vec4h(x[4u + i] * shrink) * levels[4u + i];
      sums[t] += vec4f(pair);
    }
    sums[t] *= peak;
  }
  return sums;
}
