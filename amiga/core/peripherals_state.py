from amiga.core.ports.state import DRIVE_COUNT as DRIVE_COUNT
