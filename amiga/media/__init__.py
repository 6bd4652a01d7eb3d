"""Disks, executables and ROM images: bytes in, plain values out."""
