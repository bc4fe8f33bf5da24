"""Packs bytes with the assembler, and reads streams as docs/packing.md describes them."""
from pathlib import Path
from typing import NamedTuple

from tests.harness import run


def packed(folder: Path, plain: bytes) -> bytes:
    (folder / "plain").write_bytes(plain)
    (folder / "packed.s").write_text('        org 0\n        includepacked "plain"\n')
    run("cc6809", "--target=sim", "-nostdlib", "packed.s", "-o", "packed.bin", cwd=folder)
    return (folder / "packed.bin").read_bytes()[5:-5]


class Unpacked(NamedTuple):
    plain: bytes
    margin: int


class Reader:
    def __init__(self, stream: bytes) -> None:
        self.stream, self.at = stream, 0
        self.bits: list[int] = []

    def byte(self) -> int:
        self.at += 1
        return self.stream[self.at - 1]

    def bit(self) -> int:
        self.bits = self.bits or [int(digit) for digit in f"{self.byte():08b}"]
        return self.bits.pop(0)

    def number(self, goes_on: int) -> int:
        number = 1
        while goes_on:
            number = 2 * number + self.bit()
            goes_on = self.bit()
        return number


def unpacked(stream: bytes) -> Unpacked:
    reader, plain = Reader(stream), bytearray()
    offset, follows_literals, lead = 1, False, 0
    assert reader.bit() == 0
    while True:
        is_new = reader.bit()
        count = reader.number(reader.bit())
        if is_new and count == 256:
            assert reader.at == len(stream)
            return Unpacked(bytes(plain), lead + len(stream) - len(plain))
        if is_new:
            byte = reader.byte()
            offset, count = 128 * count - byte // 2, reader.number(byte % 2) + 1
        follows_literals = not is_new and not follows_literals
        for _ in range(count):
            plain.append(reader.byte() if follows_literals else plain[-offset])
        lead = max(lead, len(plain) - reader.at)
