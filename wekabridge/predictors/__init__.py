"""Trained models as plain values that predict as Weka does.

An exported model is a copy of these files, so they import only the standard library, each other and `name_matching`,
with ``from`` imports, and their global names are distinct. Sums keep Weka's order, because rounding decides ties.
"""
