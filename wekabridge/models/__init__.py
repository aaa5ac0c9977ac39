"""The state of a trained Weka model, and its file format."""
