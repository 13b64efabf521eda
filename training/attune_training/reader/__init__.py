"""The reader, which labels each message: its model, examples and training."""
