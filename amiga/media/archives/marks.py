"""How each kind of archive begins."""

import re

GZIP = b"\x1f\x8b"
DMS = b"DMS!"
ZIP = (b"PK\x03\x04", b"PK\x05\x06", b"PK00PK")
LHA_HEADER = re.compile(rb"..(-l[hz][0-9a-z]-)", re.DOTALL)
