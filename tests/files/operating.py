"""Runs operate.c."""
import functools
import tempfile
from pathlib import Path

from tests.files.disks import KINDS, Disk
from tests.files.scripts import PROGRAM, Script
from tests.harness import Case, Done, run


@functools.cache
def built(*flags: str) -> list[str]:
    """Its S-records, without the one that counts them."""
    with tempfile.TemporaryDirectory(prefix="cc6809-test-") as folder:
        run("cc6809", "-Os", *flags, PROGRAM, "-o", "p.s19", cwd=folder)
        lines = Path(folder, "p.s19").read_text().splitlines(keepends=True)
    return [line for line in lines if not line.startswith("S5")]


class Operating(Case):
    def load(self, script: Script, target: str, *flags: str) -> Path:
        *program, end = built(f"--target={target}", *flags)
        return self.write("p.s19", "".join(program) + script.records() + end)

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
