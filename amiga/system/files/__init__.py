"""The files that a guest can reach: host folders, floppies and RAM:, under AmigaDOS names."""
