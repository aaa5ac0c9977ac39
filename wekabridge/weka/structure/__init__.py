"""The readers of a trained classifier's structure, at full precision, into the values of `predictors`."""
