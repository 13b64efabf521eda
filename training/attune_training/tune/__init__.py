"""Fine-tunes the reader or the listener on your own data. See `docs/own-data.md`."""
