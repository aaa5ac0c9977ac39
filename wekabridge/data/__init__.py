"""Dataset: loading, filtering, and alignment of test data with training data."""
