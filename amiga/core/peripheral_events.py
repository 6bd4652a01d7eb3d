"""The numbers of the peripherals' events. Those of the CIAs are followed by the same for CIA-B."""

from amiga.core.events import FIRST_PERIPHERAL

CIA_TOD, CIA_TICK = FIRST_PERIPHERAL, FIRST_PERIPHERAL + 2
KEYBOARD, DRIVE, DISK_CELL, DISK_SLOT, AUDIO_SLOT, AUDIO_STEP, MIXER, SERIAL_OUT, SERIAL_IN, END = range(
    FIRST_PERIPHERAL + 4, FIRST_PERIPHERAL + 14
)
