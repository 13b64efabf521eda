"""Both papers as written, and the experiments that test their claims. See `docs/papers.md`."""
