// Four rows' levels in one group, from `base[first]` on, by each token's input from `word` on.
fn multiply_group(first: u32, word: u32) -> Sums {
  var sums = Sums();
  for (var i = 0u; i < 4u; i++) {
    let words = base[first + i];
    let low = four_bit(words);
    let high = four_bit(words >> vec4u(4u));
    let low_gains = gains(word + i);
    let high_gains = gains(word + 4u + i);
    for (var t = 0u; t < TOKENS; t++) {
      sums[t] += (raw_input(t, word + i) * low_gains) * low;
      sums[t] += (raw_input(t, word + 4u + i) * high_gains) * high;
    }
  }
  return sums;
}
