// Adds up a team's sums by shuffles, with no barrier. WGSL does not promise that neighbouring threads
// are neighbours in a subgroup: where they are not, the known-answer check turns this variant down.

enable subgroups;

fn sum_over_team(own: Sums, thread: u32) -> Sums {
  var sums = own;
  for (var t = 0u; t < TOKENS; t++) {
    for (var apart = 1u; apart < SPLIT; apart *= 2u) {
      sums[t] += subgroupShuffleXor(sums[t], apart);
    }
  }
  return sums;
}
