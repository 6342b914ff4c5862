"""The static site that `quad docs` writes."""
