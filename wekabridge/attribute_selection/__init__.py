"""The Explorer's Select attributes tab."""
