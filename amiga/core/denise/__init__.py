"""Denise: from bitplane and sprite words to pixels."""
