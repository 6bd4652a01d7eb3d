"""Looking after the user's files: guarding them against outputs, and keeping what a guest writes."""
