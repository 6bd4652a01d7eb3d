"""Checks every field of every block of a DOS floppy, by the format's offsets and with none of the product's code."""

import struct

ROOT, BLOCKS, SLOTS = 880, 1760, 72
FILE, DIRECTORY, SOFT_LINK, FILE_LINK, DIRECTORY_LINK = (kind % 2**32 for kind in (-3, 2, 3, -4, 4))


def audit(image):
    """The content of each file by its path, and None for each directory or link."""
    return Audit(image).found


class Audit:
    def __init__(self, image):
        assert image[:3] == b"DOS" and len(image) == 512 * BLOCKS
        self.image, self.used, self.found = image, set(), {}
        self.is_ffs, self.is_international, self.has_caches = image[3] & 1, image[3] >= 2, image[3] in (4, 5)
        root = self.take(ROOT)
        assert root[:5] == (2, 0, 0, SLOTS, 0) and root[-50] == 2**32 - 1 and not any(root[-48:-23])
        assert (root[-4], root[-3], root[-1]) == (0, 0, 1)
        self.text(ROOT, -80, 32)
        bitmap = self.take(root[-49])
        self.directory(ROOT, root, "")
        free = {number for number in range(2, BLOCKS) if bitmap[1 + (number - 2) // 32] >> (number - 2) % 32 & 1}
        assert free == set(range(2, BLOCKS)) - self.used

    def raw(self, number):
        assert 2 <= number < BLOCKS
        return self.image[512 * number : 512 * (number + 1)]

    def longs(self, number):
        return struct.unpack(">128I", self.raw(number))

    def take(self, number, checksum=True):
        assert number not in self.used
        self.used.add(number)
        assert not checksum or sum(self.longs(number)) % 2**32 == 0
        return self.longs(number)

    def text(self, number, offset, room):
        field = self.raw(number)[offset:][:room]
        assert field[0] < room
        return field[1 : 1 + field[0]]

    def slot(self, name):
        value = len(name)
        for code in name:
            is_small = 97 <= code <= 122 or (self.is_international and 224 <= code <= 254 and code != 247)
            value = (value * 13 + code - 32 * is_small) & 0x7FF
        return value % SLOTS

    def directory(self, number, block, path):
        records = set()
        for slot, entry in enumerate(block[6 : 6 + SLOTS]):
            while entry:
                header, name, comment = self.take(entry), self.text(entry, -80, 31), self.text(entry, -184, 80)
                assert header[:2] == (2, entry) and header[3] == header[-50] == header[-12] == 0
                assert name and self.slot(name) == slot and header[-3] == number and not any(header[-9:-4])
                assert header[-22] < 24 * 60 and header[-21] < 3000
                assert not header[-4] or header[-4] > entry
                self.entry(entry, header, path + name.decode("latin-1"))
                size = header[-47] * (header[-1] == FILE)
                records.add((entry, size, header[-48], header[-49], *header[-23:-20], header[-1] % 256, name, comment))
                entry = header[-4]
        assert bool(block[-2]) == self.has_caches
        assert not self.has_caches or sorted(self.cache(number, block[-2])) == sorted(records)

    def entry(self, number, header, path):
        self.found[path] = None
        if header[-1] in (FILE_LINK, DIRECTORY_LINK):
            assert number in self.links(header[-11])
        elif header[-1] != SOFT_LINK:
            assert header[-11] == 0 and header[-1] in (FILE, DIRECTORY)
            assert all(self.longs(link)[-11] == number for link in self.links(number))
            if header[-1] == FILE:
                self.found[path] = self.file(number, header)
            else:
                assert header[2] == header[4] == header[-47] == 0
                self.directory(number, header, path + "/")

    def links(self, number):
        return [link, *self.links(link)] if (link := self.longs(number)[-10]) else []

    def file(self, number, header):
        numbers, block, size = [], header, header[-47]
        while True:
            table = block[6 : 6 + SLOTS][::-1]
            assert all(table[: block[2]]) and not any(table[block[2] :])
            numbers += table[: block[2]]
            if not (following := block[-2]):
                break
            assert block[2] == SLOTS
            block = self.take(following)
            assert block[:2] == (16, following) and block[2] and block[3:5] == (0, 0) and not any(block[-50:-3])
            assert (block[-3], block[-1]) == (number, FILE)
        step = 512 if self.is_ffs else 488
        assert len(numbers) == -(-size // step) and header[4] == [*numbers, 0][0]
        for index, data in enumerate(numbers):
            block = self.take(data, checksum=not self.is_ffs)
            wanted = (8, number, index + 1, min(step, size - index * step), [*numbers, 0][index + 1])
            assert self.is_ffs or block[:5] == wanted
        return b"".join(self.raw(data)[-step:] for data in numbers)[:size]

    def cache(self, directory, number):
        while number:
            block, rest = self.take(number), self.raw(number)[24:]
            assert block[:3] == (33, number, directory)
            for _ in range(block[3]):
                name = rest[24 : 24 + rest[23]]
                comment = rest[25 + len(name) :][: rest[24 + len(name)]]
                yield *struct.unpack_from(">4I3HB", rest), name, comment
                rest = rest[(26 + len(name) + len(comment)) & ~1 :]
            number = block[4]
