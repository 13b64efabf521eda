"""Reads the public data sets and the model-written corpus."""
