"""The variables of a compiled program: where they are, what they hold, and C's operators on them."""
