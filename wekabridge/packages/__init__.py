"""Installation of Weka packages, without Weka's package manager and without Java."""
