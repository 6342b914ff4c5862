"""Reads files as people save them. What cannot be read for certain is refused."""

import logging

# What a load decided about a file, and its owner would want to know.
notes = logging.getLogger(__name__)
