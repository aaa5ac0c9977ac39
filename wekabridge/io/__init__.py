"""Readers, which convert a source to a Table, and writers, which convert a Table to a file or a DataFrame."""
