"""The Explorer's Cluster tab."""
