"""A cycle-accurate Amiga 500 (OCS) emulator."""
