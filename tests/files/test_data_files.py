"""cc6809 --file."""
from tests.harness import Case

DISKS = {"a.dsk": "coco", "a.vdk": "dragon"}


def tape_files(tape):
    """Each file's name block and contents."""
    files = []
    while tape := tape.lstrip(b"\x55"):
        sync, kind, size = tape[:3]
        data, tape = tape[3:3 + size], tape[4 + size:]
        assert sync == 0x3C
        if kind == 0:
            files.append([data[:11], b""])
        else:
            files[-1][1] += data
    return files


class DataFiles(Case):
    def build(self, output, *files, flags=(), status=0):
        self.write("p.asm", " org $3000\nstart ldd #7\n rts\n end start\n")
        return self.cc("p.asm", f"--target={DISKS.get(output, 'coco')}", "-o", output, *flags,
                       *(f"--file={name}" for name in files), status=status).stderr

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_a_second_build_replaces_the_files(self):
        for disk in DISKS:
            self.write("one.bin", b"\1" * 100000)
            self.write("two", b"")
            self.build(disk, "two", "one.bin")
            self.write("one.bin", b"\1")
            self.write("two", b"\2" * 100000)
            self.build(disk, "two", "one.bin")
            rebuilt = self.read(disk)
            (self.folder / disk).unlink()
            self.build(disk, "two", "one.bin")
            self.assertEqual(self.read(disk), rebuilt)
            self.assertIn("A=00 B=07", self.emu("--headless", disk).stdout)

    def test_files_follow_the_program_on_a_tape(self):
        level = bytes(range(256)) * 2
        self.build("a.cas", self.write("art/level1.dat", level), self.write("none", ""))
        self.assertEqual(tape_files(self.read("a.cas"))[1:],
                         [[b"LEVEL1  \1\xff\xff", level], [b"NONE    \1\xff\xff", b""]])
        self.assertIn("A=00 B=07", self.emu("--headless", "a.cas").stdout)

    def test_make_learns_of_the_files(self):
        self.write("art/a$.dat", "x")
        self.build("a.dsk", "art/a$.dat", flags=["-MD"])
        self.assertIn(b"art/a$$.dat", self.read("a.d"))

    def test_what_is_refused_changes_nothing(self):
        self.write("big", bytes(300000))
        many = [self.write(f"many/{number}", "") for number in range(160)]
        for name in "ninechars", "x.four", "a b", "x.y.z", ".x", "é", "a.bin", "x.a", "X.A", "x.b":
            self.write(name, "x")
        cases = [(disk, files, message) for disk in DISKS for files, message in [
            *(([name], "1 to 8 characters") for name in ("ninechars", "x.four", "a b", "x.y.z",
                                                         ".x", "é")),
            (["x.a", "X.A"], "would both be named X.A"), (["a.bin"], "needs the name A.BIN"),
            (["big"], "the disk is full"), (many, "is full"), (["absent"], "absent"),
            (["many"], "many")]]
        cases += [("a.cas", ["x.a", "x.b"], "keeps no extensions"), ("a.wav", ["big"], "takes"),
                  ("a.cas", ["a.bin"], "the program would both"), ("a.cas", ["a.cas"], "a.cas")]
        for output, files, message in cases:
            if not (self.folder / output).exists():
                self.build(output)
            before = self.read(output)
            self.assertIn(message, self.build(output, *files, status=1))
            self.assertEqual(self.read(output), before)

    def test_other_outputs_hold_no_files(self):
        self.write("x", "x")
        for output in "a.bin", "a.s19", "a.ccc":
            self.assertIn("holds files", self.build(output, "x", status=2))
        self.assertIn("linked program", self.build("a.o", "x", flags=["-c"], status=2))
