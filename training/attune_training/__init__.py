"""Trains, quantises and exports Attune's reader and listener."""
