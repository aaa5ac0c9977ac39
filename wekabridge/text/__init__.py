"""Text classification: Naive Bayes command lines, a lexicon baseline, and drift between corpora."""

from wekabridge.text.commands import naive_bayes
from wekabridge.text.corpora import drift, unseen_share
from wekabridge.text.lexicon import Lexicon

__all__ = ["Lexicon", "drift", "naive_bayes", "unseen_share"]
