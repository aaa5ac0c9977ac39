"""Reproduction of saved Weka output: parsing it, running it again, and explaining a mismatch."""
