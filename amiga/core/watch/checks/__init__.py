"""Looks for what may be a program's mistakes. The host judges each finding, and puts it into words."""
