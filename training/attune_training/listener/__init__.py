"""The listener, which writes the replies, in each of its architectures."""
