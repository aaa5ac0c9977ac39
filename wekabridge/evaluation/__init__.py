"""Evaluation of learners: the fold loop, the cross-check, metrics and reports."""
