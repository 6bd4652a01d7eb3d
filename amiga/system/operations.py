"""Changes to files that both dos.library and the shell's commands make, with regard to who is using them."""

from dataclasses import replace
from typing import Any

from amiga.system.codes import DosError, Error
from amiga.system.dos import DosCall
from amiga.system.files.mounts import Place

FIBF_DELETE = 1 << 0


def delete(dos: DosCall, place: Place) -> None:
    dos.check_free(place, exclusive=True)
    if dos.files.info(place).protection & FIBF_DELETE:
        raise DosError(Error.DELETE_PROTECTED)
    dos.files.delete(place, dos.now())


def describe(dos: DosCall, place: Place, **changes: Any) -> None:
    """Change the protection, comment or date."""
    dos.files.volume(place).describe(place.path, replace(dos.files.info(place), **changes), dos.now())


def rename(dos: DosCall, old: Place, name: str) -> None:
    """Locks, handles and assigns follow the move."""
    new = dos.place(name)
    if new == old and new.parent:  # at most the letter case changes
        new = new.parent.child(name.replace(":", "/").rpartition("/")[2] or new.path[-1])
    dos.files.rename(old, new, dos.now())

    def moved(place: Place) -> Place:
        return Place(new.volume, new.path + place.path[len(old.path) :]) if place.is_within(old) else place

    for user in dos.users().values():
        if user.place:
            user.place = moved(user.place)
    dos.state.mounts.assigns = {name: moved(place) for name, place in dos.state.mounts.assigns.items()}
