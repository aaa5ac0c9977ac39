"""Reports, and their renderers. This package knows no result type."""
