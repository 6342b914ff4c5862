"""The groups of commands under `quad`. Each command imports what it needs, when it runs."""
