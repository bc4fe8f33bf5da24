"""The two kinds of disk, made and read apart from the toolchain's own code.

Reading asserts that the files are whole and share no room, and counts the room that is lost.
"""
from collections.abc import Iterator

from tests.files.scripts import Files

SECTOR = 256


def padded(name: str, padding: bytes) -> bytes:
    stem, _, extension = name.encode().partition(b".")
    return stem.ljust(8, padding) + extension.ljust(3, padding)


def unpadded(field: bytes | bytearray) -> str:
    return f"{field[:8].decode().rstrip(chr(0) + ' ')}.{field[8:11].decode().rstrip(chr(0) + ' ')}"


class BasicDisk:
    extension, unit = ".dsk", 9 * SECTOR
    TABLE, DIRECTORY = 78592, 78848

    def __init__(self, image: bytes = b"\xff" * 161280) -> None:
        self.image = bytearray(image)
        self.lost = 0

    def free(self) -> list[int]:
        return [granule for granule in range(68) if self.image[self.TABLE + granule] == 0xFF]

    def place(self, granule: int) -> int:
        return (granule + 2 * (granule >= 34)) * self.unit

    def entries(self) -> range:
        return range(self.DIRECTORY, self.DIRECTORY + 72 * 32, 32)

    def add(self, name: str, data: bytes, stride: int = 1) -> None:
        sectors = -(-len(data) // SECTOR)
        chain = self.free()[::stride][:max(1, -(-sectors // 9))]
        for index, link in enumerate([*chain[1:], 0xC0 + sectors - 9 * (len(chain) - 1)]):
            piece, at = data[index * self.unit:][:self.unit], self.place(chain[index])
            self.image[at:at + len(piece)] = piece
            self.image[self.TABLE + chain[index]] = link
        at = next(at for at in self.entries() if self.image[at] == 0xFF)
        last = len(data) - max(sectors - 1, 0) * SECTOR
        self.image[at:at + 16] = padded(name, b" ") + bytes([1, 0, chain[0]]) + last.to_bytes(2)

    def files(self) -> Files:
        files: Files = {}
        used = set(range(68)) - set(self.free())
        for entry in (self.image[at:at + 16] for at in self.entries()):
            if entry[0] == 0xFF:
                break
            if entry[0] == 0:
                continue
            data, link = b"", entry[13]
            while link < 0xC0:
                used.remove(link)
                data += self.image[self.place(link):self.place(link) + self.unit]
                link = self.image[self.TABLE + link]
            assert link <= 0xC9 and unpadded(entry) not in files
            last = int.from_bytes(entry[14:]) if link > 0xC0 else SECTOR
            files[unpadded(entry)] = data[:len(data) - (0xC9 - link + 1) * SECTOR + last]
        self.lost = len(used)
        return files


class DragonDisk:
    extension, unit = ".vdk", SECTOR
    HEADER = 12

    def __init__(self, image: bytes = b"", tracks: int = 40, sides: int = 1) -> None:
        header = b"dk\x0c\0\x10\x10\0\0" + bytes([tracks, sides, 0, 0])
        self.image = bytearray(image or header + bytes(tracks * sides * 18 * SECTOR))
        self.lost = 0
        per_track = 18 * self.image[9]
        self.total = self.image[8] * per_track
        self.own = {track * per_track + index for track in (16, 20) for index in range(18)}
        self.TABLE, self.copy = self.place(20 * per_track), self.place(16 * per_track)
        self.DIRECTORY = self.TABLE + 2 * SECTOR
        if not image:
            size = bytes([tracks, per_track, 255 - tracks, 255 - per_track])
            self.image[self.TABLE + 252:self.TABLE + SECTOR] = size
            for number in set(range(self.total)) - self.own:
                self.toggle(number)
            for at in self.entries():
                self.image[at] = 0x89
            self.copy_directory()

    def place(self, number: int) -> int:
        return self.HEADER + number * SECTOR

    def bit(self, number: int) -> tuple[int, int]:
        return self.TABLE + number // 1440 * SECTOR + number % 1440 // 8, 1 << number % 8

    def toggle(self, number: int) -> None:
        at, mask = self.bit(number)
        self.image[at] ^= mask

    def free(self) -> list[int]:
        return [number for number in range(self.total)
                if self.image[self.bit(number)[0]] & self.bit(number)[1]]

    def entries(self) -> list[int]:
        return [self.DIRECTORY + slot // 10 * SECTOR + slot % 10 * 25 for slot in range(160)]

    def copy_directory(self) -> None:
        self.image[self.copy:self.copy + 18 * SECTOR] = self.image[self.TABLE:][:18 * SECTOR]

    def add(self, name: str, data: bytes, stride: int = 1) -> None:
        runs: list[list[int]] = []
        for index, number in enumerate(self.free()[::stride][:-(-len(data) // SECTOR)]):
            piece = data[index * SECTOR:][:SECTOR]
            self.image[self.place(number):self.place(number) + len(piece)] = piece
            self.toggle(number)
            if not runs or sum(runs[-1]) != number or runs[-1][1] == 255:
                runs.append([number, 0])
            runs[-1][1] += 1
        fields = padded(name, b"\0") + b"".join((at << 8 | size).to_bytes(3) for at, size in runs)
        parts = [fields[:23], *(fields[at:at + 21] for at in range(23, len(fields), 21))]
        places = self.entries()
        first = next(slot for slot in range(160) if self.image[places[slot]] == 0x89)
        for slot, part in enumerate(parts, first):
            goes_on = slot + 1 < first + len(parts)
            flags, last = 0x20 * goes_on + (slot > first), slot + 1 if goes_on else len(data) % 256
            self.image[places[slot]:places[slot] + 25] = [flags, *part.ljust(23, b"\0"), last]
        self.copy_directory()

    def chain(self, at: int) -> Iterator[bytearray]:
        yield (entry := self.image[at:at + 25])
        while entry[0] & 0x20:
            at = self.entries()[entry[24]]
            yield (entry := self.image[at:at + 25])
            assert entry[0] & 0x89 == 1

    def files(self) -> Files:
        files: Files = {}
        used = set(range(self.total)) - set(self.free()) - self.own
        taken = {at for at in self.entries() if not self.image[at] & 0x88}
        slots = len(taken)
        for at in self.entries():
            if self.image[at] & 0x08:
                break
            if self.image[at] & 0x81:
                continue
            data, name = b"", unpadded(self.image[at + 1:at + 12])
            for entry in self.chain(at):
                slots -= 1
                for run in range(1, 22, 3) if entry[0] & 1 else range(12, 24, 3):
                    first = int.from_bytes(entry[run:run + 2])
                    for number in range(first, first + entry[run + 2]):
                        used.remove(number)
                        data += self.image[self.place(number):self.place(number + 1)]
            assert name not in files
            files[name] = data[:len(data) - -entry[24] % SECTOR]
        self.lost = len(used) + slots
        return files


Disk = BasicDisk | DragonDisk
KINDS: dict[str, type[Disk]] = {"coco": BasicDisk, "coco3": BasicDisk, "dragon": DragonDisk}


def disk_with(target: str, files: Files, stride: int = 1) -> Disk:
    disk = KINDS[target]()
    for name, data in files.items():
        disk.add(name, data, stride)
    return disk
