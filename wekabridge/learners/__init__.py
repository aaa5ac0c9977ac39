"""Weka classifiers and scikit-learn estimators behind one interface."""
