"""Charts, drawn with matplotlib from plain values."""
