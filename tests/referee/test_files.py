"""imgtool reads the files that our library writes, and the other way round; and the library does on
MAME what it does in emu6809."""
import os
import random

from tests.files.disks import KINDS
from tests.files.operating import Operating
from tests.files.scripts import NAMES, SIZES, random_files, random_script

FORMATS = {"coco": "coco_jvc_rsdos", "coco3": "coco_jvc_rsdos", "dragon": "coco_vdk_dgndos"}
ROUNDS = int(os.environ.get("ROUNDS", 1))


class Files(Operating):
    def imgtool(self, action, *arguments):
        return self.command("imgtool", action, FORMATS[self.target], self.disk, *arguments).stdout

    def choose(self, target):
        self.target, self.disk = target, self.folder / ("d" + KINDS[target].extension)
        self.disk.unlink(missing_ok=True)

    def put(self, files):
        for name, contents in files.items():
            self.imgtool("put", self.write("file", contents), name)

    def assert_holds(self, files):
        self.assertIn(f" {len(files)} File(s)", self.imgtool("dir"))
        for name, contents in files.items():
            self.imgtool("get", name, "out")
            self.assertTrue((self.folder / "out").read_bytes() == contents, name)

    def test_the_library_and_imgtool_take_turns(self):
        for seed in range(ROUNDS):
            for target, shape in ("coco", []), ("dragon", []), ("dragon", ["--heads=2"]):
                dice, files = random.Random(f"{target}{shape}{seed}"), {}
                self.choose(target)
                self.imgtool("create", *shape)
                for _ in range(3):
                    for name in dice.sample(NAMES, 3):
                        if name in files:
                            self.imgtool("del", name)
                        files[name] = dice.randbytes(dice.choice(SIZES[1:]))
                        self.put({name: files[name]})
                    script = random_script(dice, files, 40)
                    self.emulate(script, target, "--disk", self.disk)
                    self.assert_holds(files := script.files)

    def test_on_mame_from_a_disk_that_cc6809_made(self):
        for target, machine in ("coco", "coco2"), ("coco3", "coco3"), ("dragon", "dragon32"):
            dice = random.Random(target)
            files = {**random_files(dice), "EMPTY.DAT": b""}
            self.choose(target)
            self.cc(f"--target={target}", self.write("main.c", "int main(void) {}"),
                    "-o", self.disk,
                    *(f"--file={self.write(name, data)}" for name, data in files.items()))
            files = KINDS[target](self.disk.read_bytes()).files() | files
            script = random_script(dice, files, 20)
            done = self.mame("--machine", machine, "--frames", 9000, "--disk", self.disk,
                             self.load(script, target))
            self.assertRegex(done.stdout, "^returned.* A=00 B=00")
            self.assert_holds(script.files)
