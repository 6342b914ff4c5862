"""Reads EBCDIC files by their COBOL copybooks, a column at a time."""
