"""A synthetic federation: the demo university as the authority, a press and a hospital."""
