"""Reading the files that follow a program on its tape."""
import random

from tests.files.operating import Operating
from tests.files.scripts import EBUSY, EIO, ENXIO, EROFS, PROGRAM, Script

ESPIPE = 29
DICE = random.Random(1)
FILES = {"ONE.DAT": DICE.randbytes(510), "SKIPPED.X": bytes(9), "EMPTY.": b"",
         "TWO.DAT": DICE.randbytes(768)}


class Tapes(Operating):
    def record(self, script, name, *flags):
        text = "".join(script.lines).replace("\n", "\\n")
        source = self.write("p.c", PROGRAM.read_text().replace("THE SCRIPT", text))
        self.cc("-Os", *flags, source, "-o", name,
                *(f"--file={self.write(name, data)}" for name, data in FILES.items()))
        return self.folder / name

    def play(self, tape, *arguments):
        done = self.emu("--headless", "--frames", 9000, *arguments, tape)
        self.assertRegex(done.stdout, "^returned.* A=00 B=00", done.stderr)

    def test_files_are_read_in_their_order(self):
        script = Script(FILES)
        script.open(0, "ONE.BIN", "r")
        script.open(0, "one.dat", "r")
        script.open(1, "TWO.DAT", "r", EBUSY)
        script.open(1, "TWO.DAT", "w", EROFS)
        script.read(0, 700)
        script.close(0)
        script.open(0, "EMPTY.", "r")
        script.read(0, 1)
        script.close(0)
        script.open(0, "TWO.DAT", "rb")
        script.seek(0, 300, 2)
        script.read(0, 700)
        script.seek(0, 0)
        script.add("r", -ESPIPE, number=1)
        script.close(0)
        script.open(0, "ONE.DAT", "r", ENXIO)
        self.play(self.record(script, "p.cas", "--ram=64"))
        self.play(self.record(script, "p.cas", "--target=coco3", "-mcpu=6309"))
        self.play(self.record(script, "p.wav", "--target=dragon"))

    def test_a_bad_block_spoils_only_its_own_file(self):
        script = Script(FILES)
        script.open(0, "ONE.DAT", "r")
        script.add("r", -EIO, number=510)
        script.close(0)
        script.open(0, "TWO.DAT", "r")
        script.read(0, 9)
        tape = self.record(script, "p.cas").read_bytes()
        self.play(self.write("p.cas", tape.replace(FILES["ONE.DAT"][300:309], bytes(9))))
