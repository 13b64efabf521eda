"""The decoder-only Transformer-XL listener: a frozen 4-bit base, and a small trained adapter."""
