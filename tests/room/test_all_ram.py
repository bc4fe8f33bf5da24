"""--ram=64 with a program that does not fit around BASIC's stack, and the loaders that bring it."""
from tests.harness import Case, dumped
from tests.loading.records import transfer
from tests.room.programs import RESULT, part, program
from tests.runtime.coco import PRESSES_RESET, Checks, text_of

# Neither table fits on one side of BASIC's stack with the other.
PARTS = [part("first", 20_500, 200), part("second", 20_500, 200), part("third", 4_600, 200)]
SOURCE, EXPECTED = program(PARTS, draws=True)


class Big(Case):
    def build(self, output, *flags):
        self.write("big.c", SOURCE)
        self.cc("-O0", "--ram=64", "-DMODE=MODE_CG6", *flags, "big.c", "-o", output)

    def run_program(self, *arguments):
        return self.emu("--headless", "--frames=2400", "--dump", RESULT, "--dump=400:20",
                        *arguments).stdout

    def check(self, *arguments):
        printed = self.run_program(*arguments)
        self.assertRegex(printed, "^returned", arguments)
        self.assertEqual(dumped(printed)[:2], EXPECTED, arguments)


class Formats(Big):
    def test_46000_bytes_beside_two_pages_in_each_format(self):
        self.build("big.elf", "--map=map")
        loaded = (self.folder / "map").read_text().split("Loaded: ")[1].split()[0]
        self.assertGreater(int(loaded), 46_000)
        for output in "big.s19", "big.bin", "big.cas", "big.dsk":
            self.build(output)
            self.check(output)
        self.check("big.elf")
        self.check("--machine=coco3", "big.elf")
        self.assertIn("outside the RAM", self.emu("--ram=32", "big.bin", status=1).stderr)

    def test_a_file_that_has_lost_its_sequel(self):
        self.build("big.bin")
        self.write("cut.bin", (self.folder / "big.bin").read_bytes()[:2048])
        self.assertIn("cut short", self.emu("cut.bin", status=1).stderr)

    def test_the_loader_is_kept_clear(self):
        self.write("p.c", "const volatile char big[32000] = {1};\n"
                          "int main(void) { return big[1]; }")
        self.assertIn("overlaps its loader",
                      self.cc("--ram=64", "--org=1000", "p.c", "-o", "p.bin", status=1).stderr)


def loader_of(file):
    """The loader alone, as S-records would hold it: emu6809 runs that, rather than do its work."""
    if file[0] == 0x55:
        return file[9:9 + int.from_bytes(file[4:6], "big")]
    return file[5:5 + int.from_bytes(file[1:3], "big")]


class Loader(Big):
    """A subclass says what runs it."""

    def start_loader(self, target, disk, *options):
        self.build("big.bin", f"--target={target}", *options)
        self.build(disk, f"--target={target}", *options)
        self.write("loader.s19", transfer(0xE00, loader_of((self.folder / "big.bin").read_bytes())))


class LoaderInEmulator(Loader):
    def test_it_reads_the_program_from_its_disk(self):
        for target, disk, options in ("coco", "big.dsk", []), ("dragon", "big.vdk", ["--compress"]):
            self.start_loader(target, disk, *options)
            self.check("--ram=64", "--disk", disk, "loader.s19")

    def test_what_it_refuses(self):
        self.start_loader("coco", "big.dsk")
        self.cc(self.write("other.c", "int main(void) { return 0; }"), "-o", "other.dsk")
        for options, message in ((["--disk=big.dsk"], "NEEDS 64K"),
                                 (["--ram=64", "--disk=big.dsk", "--stack=7000"], "NO ROOM"),
                                 (["--ram=64", "--disk=other.dsk"], "CANNOT FIND ITS OWN FILE")):
            done = self.emu("--headless", "--frames=600", "--dump=400:200", *options, "loader.s19",
                            status=1)
            self.assertEqual(text_of(dumped(done.stdout)), [message])


class ReturnToBasic(Checks):
    """basic.s runs each twice, and says if anything of BASIC's has changed."""
    BALLAST = "volatile char low[25000], high[25000];\n"

    def machine(self, *arguments):
        return self.emu("--headless", *arguments).stdout

    def test_exit(self):
        source = self.BALLAST + """#include <stdio.h>
            int main(void)
            {
                int sum = 0;
                for (unsigned i = 0; i < sizeof low; i += 50)
                    sum += low[i]++ + high[i]++;
                return printf("%d %d\\n", sum, (unsigned)&sum > 0xF000);
            }"""
        self.assertEqual(self.exec_twice(source, "--ram=64", ram=64), ["0 1"] * 2)

    def test_reset(self):
        source = self.BALLAST + PRESSES_RESET.replace("data++", "data++ + low[0] + high[0]")
        self.assertEqual(self.exec_twice(source, "--ram=64", ram=64), ["5"] * 2)


class UnderTheStack(Case):
    def test_a_coco_3_that_draws_has_variables_above_its_window(self):
        self.write("p.c", """#include <colorlib.h>
            #include <string.h>
            char low[26000], high[6000];
            int main(void)
            {
                unsigned sum = 0;
                set_mode(MODE_320_16, PAGE_A, PAGE_B);
                for (volatile char *at = high; at < high + sizeof high; at++)
                    sum += (*at)++;
                memset(low, 2, sizeof low);
                clear_page(COLOR_RED);
                *(volatile unsigned *)0x500 = sum + ((volatile char *)low)[25999] + high[5999];
                return 0;
            }""")
        self.cc("--target=coco3", "p.c", "-o", "p.elf")
        self.assertEqual(dumped(self.emu("--headless", "--dump", RESULT, "p.elf").stdout), b"\0\3")
