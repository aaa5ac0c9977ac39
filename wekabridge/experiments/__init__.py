"""Experiments: every learner on every dataset, with the Experimenter's tables and files."""
