"""Agnus: the beam, the DMA slots, the copper and the blitter."""
