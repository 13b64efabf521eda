// Adds up a team's sums through workgroup memory. Only the team's first thread gets the total.

var<workgroup> shares: array<Sums, select(1u, THREADS, SPLIT > 1u)>;

fn sum_over_team(own: Sums, thread: u32) -> Sums {
  var sums = own;
  if (SPLIT > 1u) {
    shares[thread] = sums;
    workgroupBarrier();
    for (var other = 1u; thread % SPLIT == 0u && other < SPLIT; other++) {
      for (var t = 0u; t < TOKENS; t++) {
        sums[t] += shares[thread + other][t];
      }
    }
    workgroupBarrier();
  }
  return sums;
}
