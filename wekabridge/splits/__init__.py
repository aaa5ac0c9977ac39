"""Splitters, which convert a target column to folds of row indices."""
