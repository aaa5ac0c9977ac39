"""One adapter per Weka API. The adapters take and return plain values or opaque handles."""
