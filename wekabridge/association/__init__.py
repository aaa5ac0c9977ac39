"""The Explorer's Associate tab."""
