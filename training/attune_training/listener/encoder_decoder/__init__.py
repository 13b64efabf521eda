"""The encoder-decoder listener of Goel et al., for the paper's set and older weight folders."""
