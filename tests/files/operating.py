"""Runs operate.c."""
import functools
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.files.disks import KINDS, Disk
from tests.files.scripts import PROGRAM, Script
from tests.harness import Case, Done, run

MARK, ROOM = b"THE SCRIPT", 5000


@functools.cache
def built(*flags: str) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="cc6809-test-") as folder:
        run("cc6809", "-Os", *flags, PROGRAM, "-o", "p.s19", cwd=folder)
        return Path(folder, "p.s19").read_text().split()


def with_script(records: list[str], script: Script) -> Iterator[str]:
    """The same S-records, with the script in place of the mark."""
    data = bytearray.fromhex("".join(line[8:-2] for line in records if line[:2] == "S1"))
    text, at = "".join(script.lines).encode().ljust(ROOM, b"\0"), data.index(MARK)
    assert text[ROOM - 1] == 0 and data[at:at + ROOM] == MARK.ljust(ROOM, b"\0")
    data[at:at + ROOM] = text
    left = io.BytesIO(data)
    for line in records:
        if line[:2] == "S1":
            body = bytes.fromhex(line[2:8]) + left.read(len(line) // 2 - 5)
            line = f"S1{body.hex().upper()}{~sum(body) & 255:02X}"
        yield line + "\n"


class Operating(Case):
    def load(self, script: Script, target: str, *flags: str) -> Path:
        records = built(f"--target={target}", *flags)
        return self.write("p.s19", "".join(with_script(records, script)))

    def emulate(self, script: Script, target: str, *arguments: object,
                flags: tuple[str, ...] = ()) -> Done:
        done = self.emu("--headless", f"--machine={target}", "--max-cycles", 3_000_000_000, *flags,
                        *arguments, self.load(script, target, *flags))
        self.assertRegex(done.stdout, "^power|^returned.* A=00 B=00", done.stderr[-500:])
        return done

    def operate(self, script: Script, target: str, disk: Disk, *arguments: object,
                flags: tuple[str, ...] = ()) -> Disk:
        """Returns the disk as the script leaves it."""
        path = self.write("d" + disk.extension, bytes(disk.image))
        self.log = self.emulate(script, target, "--disk", path, *arguments, flags=flags).stderr
        return KINDS[target](path.read_bytes())

    def check(self, script: Script, target: str, disk: Disk, flags: tuple[str, ...] = ()) -> Disk:
        after = self.operate(script, target, disk, "--log-disk", flags=flags)
        files = after.files()
        self.assertEqual({name: len(data) for name, data in files.items()},
                         {name: len(data) for name, data in script.files.items()})
        self.assertTrue(files == script.files)
        self.assertEqual(after.lost, 0)
        return after
