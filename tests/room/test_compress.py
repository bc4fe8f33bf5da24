"""--compress, and what is said of a program that is too big."""
import random
import re

from tests.harness import Case, dumped, loaded_bytes, run_on_sim
from tests.room.programs import RESULT, part, program


class Compress(Case):
    def check(self, source, expected, output, *flags):
        self.cc("-O0", "--compress", "--map=map", *flags, self.write("p.c", source), "-o", output)
        printed = self.emu("--headless", "--frames=400", "--dump", RESULT, output).stdout
        self.assertEqual(dumped(printed), expected, (output, flags))
        sizes = re.search(r"Compressed: (\d+) bytes, packed from (\d+)",
                          (self.folder / "map").read_text())
        self.assertLess(int(sizes[1]), 0.8 * int(sizes[2]))
        return int(sizes[1])

    def test_each_format(self):
        small = program([part("only", 3000, 100)])
        for output in "p.bin", "p.cas", "p.dsk", "p.hex", "p.ccc":
            self.check(*small, output)
        self.check(*small, "p.vdk", "--target=dragon")
        self.assertEqual(self.check(*small, "p.s19"), loaded_bytes(self.folder / "p.s19"))

    def test_all_of_64k_and_the_blocks_of_a_coco_3(self):
        big = program([part("first", 17_000, 0), part("second", 9_000, 0)])
        self.check(*big, "p.bin", "--ram=64")
        self.check(*big, "p.bin", "--target=coco3")

    def test_a_cartridge_holds_more(self):
        self.check(*program([part("only", 17_000, 0)]), "p.ccc")
        self.assertLess((self.folder / "p.ccc").stat().st_size, 16384)

    def test_every_byte_arrives_and_none_beyond_is_touched(self):
        for seed in range(8):
            noise = random.Random(seed)
            body = bytes(noise.randrange(400, 900)) + noise.randbytes(noise.choice((0, 1, 7, 600)))
            self.write("body", body)
            self.write("p.s", ' org $3000\nstart rts\n includebin "body"\n end start\n')
            self.cc("--compress", "p.s", "-o", "p.bin")
            self.cc("p.s", "-o", "plain.bin")
            packed, plain = (self.emu("--headless", "--dump=2F00:900", name).stdout
                             for name in ("p.bin", "plain.bin"))
            self.assertEqual(dumped(packed), dumped(plain), seed)
            self.assertLess((self.folder / "p.bin").stat().st_size, len(body))

    def test_a_program_that_would_not_gain_is_left_alone(self):
        self.write("p.c", "int main(void) { return 0; }")
        self.assertEqual(self.cc("--compress", "p.c", "-o", "-").stdout,
                         self.cc("p.c", "-o", "-").stdout)

    def test_sim(self):
        self.write("p.c", "const volatile char zeros[999] = {1};\n"
                          "int main(void) { return zeros[0] - 1 + zeros[998]; }")
        self.cc("--target=sim", "--compress", "p.c", "-o", "p.s19")
        self.assertLess(loaded_bytes(self.folder / "p.s19"), 500)
        run_on_sim(self.folder / "p.s19")


class TooBig(Case):
    def test_the_map_is_written_and_the_means_are_weighed(self):
        parts = [part(name, 6000, 0) for name in ("one", "two", "three", "four")]
        for each in parts:
            self.write(f"{each.name}.c", each.text())
        self.write("main.c", "unsigned one(), two(), three(), four();\n"
                             "int main(int x) { return one(two(three(four(x)))); }")
        message = self.cc("-w", "--map=map", "main.c", *(f"{each.name}.c" for each in parts),
                          "-o", "p.dsk", status=1).stderr
        self.assertFalse((self.folder / "p.dsk").exists())
        lacking = re.search(r"is (\d+) bytes too big", message)[1]
        text = (self.folder / "map").read_text()
        self.assertIn(f"Too big: by {lacking} bytes", text)
        for report in text, message:
            self.assertRegex(report, r"6000 .*_three_table +three.c")
        for means in "--ram=64: enough", "packed", "--file: enough", "#pragma overlay.*: enough":
            self.assertRegex(message, rf"\n +\d+  .*{means}")
