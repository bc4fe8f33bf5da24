"""Checks of the sector driver that hold in our emulator and in MAME alike."""
import random
import struct
from typing import Any, Callable

from tests.harness import ROOT, Case, Done, dumped

SECTOR, NOT_READY, PROTECTED, NOT_FOUND = 256, 0x80, 0x40, 0x10


def vdk_header(tracks: int, sides: int, flags: int = 0) -> bytes:
    return b"dk" + bytes([12, 0, 0x10, 0x10, 0, 0, tracks, sides, flags, 0])


def banked_cartridge(banks: int) -> bytes:
    """Each bank has the same code, and then its number in every byte. The code writes 0 to 9 to
    $FF40 and then to $FF42, and after each copies a byte from both ends of the bank to $0500."""
    code = bytes.fromhex("8e0500 5f f7ff40 b6c100 a780 7fff42 b6fdff a780 5c c10a 26eb 20fe")
    return b"".join(code.ljust(0x4000, bytes([bank])) for bank in range(banks))


def noise_disk(target: str) -> bytes:
    if target == "dragon":
        return vdk_header(40, 1) + random.Random(1).randbytes(40 * 18 * SECTOR)
    return random.Random(1).randbytes(35 * 18 * SECTOR)


def command_results(case: Case, target: str, run: Callable[..., Done],
                    *flags: str) -> list[tuple[str, float]]:
    """What commands.c leaves: the registers after each command, and its milliseconds."""
    name = case.write("d.vdk" if target == "dragon" else "d.dsk", noise_disk(target)).name
    case.cc(f"--target={target}", *flags, *sorted((ROOT / "tests/disk").glob("commands.*")),
            "-o", "p.s19")
    output = run("p.s19", "--disk", name, "--frames=1500", "--dump=400:84").stdout
    case.assertTrue(output.startswith("returned"), output)
    poll = 18 / (888.625 if target == "dragon" else 894.886)
    return [(registers.hex(" "), polls * poll)
            for registers, polls in struct.iter_unpack(">4sH", dumped(output))]


class Driver(Case):
    """A subclass says how a program is run."""

    def machine(self, target: str, *arguments: object) -> str:
        raise NotImplementedError

    def statuses(self, target: str, flags: list[Any], *arguments: object) -> list[int]:
        self.cc(f"--target={target}", *flags, "-I", ROOT / "runtime",
                ROOT / "tests/disk/sectors.c", "-o", "p.s19" if target == "dragon" else "p.bin")
        output = self.machine(target, *flags, *arguments, "--frames=2000", "--dump=500:A")
        self.assertTrue(output.startswith("returned"), output)
        return list(dumped(output))

    def check_copies(self, target: str, *flags: str) -> None:
        name, header, tracks, last = "d.dsk", b"", 35, 18
        if target == "dragon":
            name, header, tracks, last = "d.vdk", vdk_header(40, 2), 40, 36
        noise = random.Random(1)
        sectors = {(track, sector): noise.randbytes(SECTOR)
                   for track in range(tracks) for sector in range(1, last + 1)}
        disk = self.write(name, header + b"".join(sectors.values()))
        self.assertEqual(self.statuses(target, list(flags), "--disk", name),
                         [0, 0, 0, 0, 0, 0, NOT_FOUND, 0, 0, 0])
        for source, to in (((0, 1), (3, 18)), ((25, 7), (25, 8)), ((17, last), (16, 2)),
                           ((2, 2), (1, last))):
            sectors[to] = sectors[source]
        self.assertTrue(disk.read_bytes()[len(header):] == b"".join(sectors.values()))
