"""The linker: symbols, archives, dropped sections, memory maps, the map and stored objects."""
import random
import re

from tests.binutils.common import SAMPLES, BinutilsCase, lines
from tests.harness import ROOT, dumped

STORED = ROOT / "tests" / "binutils" / "version1"
START = "section .text.start / export __start / __start: "
MAIN = "section .text.main / export _main / _main: "


class LinkerCase(BinutilsCase):
    def objects(self, **texts):
        for name, text in texts.items():
            self.cc("-c", self.write(f"{name}.s", lines(text)).name)

    def linked(self, *arguments):
        self.cc("--target=sim", "-nostdlib", *arguments, "-o", "out.s19")
        return bytes(self.image().values()).hex()


class Symbols(LinkerCase):
    def test_every_relocation(self):
        self.objects(a=START + "ldx #far+1 / lda #far>>8 / ldb #far&255 / lda <byte / bra far / "
                     "lbsr far / leax far,pcr / fcb small / fdb far-*,far/256 / fqb far",
                     b="section .text.b / export far,byte,small / far: rts / small: equ 200 / "
                     "section .direct / rmb 1 / byte: rmb 1")
        self.assertEqual(self.linked("a.o", "b.o"), "8e021c8602c61b96212010" "17000d308d0009"
                         "c8" "00080002" "0000021b" "39")

    def test_what_nothing_reaches_is_dropped(self):
        self.objects(a=START + "fdb used / section .text.dead / jsr missing / "
                     "section .rodata.used / used: fcb 1 / section .data.dead / fcb 2")
        self.assertEqual(self.linked("a.o"), "020201")

    def test_fragments_go_with_their_object_in_order(self):
        self.objects(a="section .init.00 / export __start / __start: .require b / "
                     "section .init.100 / fcb 3 / section .fini.9 / fcb 5",
                     b="section .bss / export b / b: rmb 1 / section .init.20 / fcb 1 / "
                     "section .fini.1 / fcb 4",
                     c="section .text / export c / c: rts / section .init.30 / fcb 2")
        self.assertEqual(self.linked("a.o", "b.o", "c.o"), "01030405")

    def test_weak_symbols(self):
        self.objects(a=START + "jbsr hook / fdb absent / weak hook,absent / hook: fcb 1",
                     b="section .text / export hook / hook: fcb 2",
                     c="section .text / export absent / absent: fcb 3")
        self.command("ar", "rcs", "libc3.a", "c.o")
        self.assertEqual(self.linked("a.o", "libc3.a"), "bd0205000001")
        self.assertEqual(self.linked("a.o", "b.o"), "bd020600000102")

    def test_the_largest_weak_variable_wins(self):
        self.objects(a=START + "fdb v,__bss_size / section .bss / weak v / v: rmb 2",
                     b="section .bss / weak v / v: rmb 7")
        self.assertEqual(self.linked("a.o", "b.o"), "02040007")

    def test_archives_are_searched_as_one_and_give_way(self):
        self.objects(a=START + "fdb one / export own / own: fcb 9",
                     one="section .text / export one / one: fdb two",
                     two="section .text / export two,own / two: fdb three / own:",
                     a_long_name_for_three="section .text / export three / three: fdb own",
                     unused="section .text / export __start / __start: jsr missing")
        self.command("ar", "rcs", "libx.a", "a_long_name_for_three.o", "unused.o", "one.o")
        self.command("ar", "rcS", "liby.a", "two.o")
        self.assertEqual(self.linked("-L.", "-ly", "-lx", "a.o"), "020309020502070202")

    def test_faults_name_the_symbol_and_the_file(self):
        self.objects(a=START + "jsr _lost", b=START + "rts", c=START + "bra far / lda <far",
                     d="section .text / zmb 200 / export far / far: rts")
        self.assertIn("a.o: error: undefined symbol 'lost' ('_lost' in assembly), used by __start",
                      self.refusal("a.o"))
        self.assertIn("a.s:3: error: undefined symbol 'lost'", self.refusal("a.s"))
        self.assertIn("'__start' is defined twice: in a.o and in b.o", self.refusal("a.o", "b.o"))
        messages = self.refusal("c.o", "d.o")
        self.assertIn("c.o: error: at __start+1: far ($28CB) is out of reach", messages)
        self.assertIn("c.o: error: at __start+3: far ($28CC) is not in the direct page", messages)
        self.assertIn("has no function 'main'", self.refusal("d.o"))

    def test_a_number_from_another_file_must_fit(self):
        self.objects(a=START + "lda <far,x / ldx #huge",
                     b="export far,huge / far: equ 200 / huge: equ 70000")
        messages = self.refusal("a.o", "b.o")
        self.assertIn("far ($00C8) does not fit in a signed byte", messages)
        self.assertRegex(messages, "huge .* does not fit in 16 bits")

    def test_line_tables_lose_dropped_code(self):
        self.cc("--target=sim", SAMPLES / "sections.s", "-o", "p.elf")
        table = self.command("readelf", "--debug-dump=decodedline", "p.elf").stdout
        self.assertEqual(re.findall(r"greeting.c +(\d+) +(\w+)", table),
                         [("7", "0x209"), ("8", "0x20f")])


class Files(LinkerCase):
    def test_version_1_objects_and_archives_still_link(self):
        self.assertEqual(self.on_sim(STORED / "main.o", STORED / "libstored.a"),
                         "version 1\n")
        for flags in ([], ["-fno-lto"]):
            self.assertEqual(self.on_sim(*flags, STORED / "sums.o"), "C 1: 55 70000\n")

    def test_version_1_may_read_stdin_beside_files(self):
        """There, stdin was the number."""
        self.write("p.c", """#include <stdio.h>
            __asm__(" section .init.70\\n ldx #digit");
            int main(void) { return !!fopen("none", "r") + fgetc((FILE *)1) - '1'; }""")
        self.on_sim("p.c", STORED / "libstored.a", input="1")

    def test_foreign_and_damaged_files(self):
        self.objects(a=START + "rts")
        self.command("ar", "rcs", "good.a", "a.o")
        self.cc("a.o", "-o", "a.elf")
        good = (self.folder / "a.o").read_bytes()
        for name, contents, expected in (
                ("x.o", b"LWOBJ16\0", "'x.o' is not an ELF object"),
                ("x.o", good[:18] + b"\0\3" + good[20:], "'x.o' is for another processor"),
                ("x.o", (self.folder / "a.elf").read_bytes(), "'x.o' is a linked program"),
                ("x.o", good[:len(good) // 2], "'x.o' is"),
                ("x.a", good, "'x.a' is not an archive"),
                ("x.a", (self.folder / "good.a").read_bytes()[:-40], "x.a")):
            self.write(name, contents)
            self.assertIn(expected, self.refusal(name))

    def test_flipped_bytes_never_crash(self):
        rng = random.Random(1)
        good = (STORED / "libstored.a").read_bytes()
        for _ in range(60):
            damaged = bytearray(good)
            for _ in range(3):
                damaged[rng.randrange(len(good))] = rng.randrange(256)
            done = self.cc("--target=sim", STORED / "main.o", self.write("x.a", bytes(damaged)),
                           "--map", status=None)
            self.assertIn(done.returncode, (0, 1), done.stderr)


class Memory(LinkerCase):
    def fails(self, text, *flags, output="out.s19"):
        self.write("in.s", lines(text))
        return self.refusal("in.s", *flags, "-o", output)

    def test_the_second_page_moves_the_program_only_if_it_is_used(self):
        for page, start in (("0", 0x2800), ("__page0", 0x2800), ("__page1", 0x4000)):
            self.build(lines(MAIN + f"ldx #{page} / rts / section .text.dead / fdb __page1"))
            self.assertEqual(min(self.image()), start)

    def test_an_overrun_gives_its_size_and_the_biggest_items(self):
        text = MAIN + "fdb big,small / section .bss / small: rmb 100 / big: rmb {}"
        for flags, size in (([], 23000), (["--ram=16"], 6000), (["--target=sim"], 65000)):
            messages = self.fails(text.format(size), *flags)
            excess = int(re.search(r"the program is (\d+) bytes too big", messages)[1])
            self.assertRegex(messages, rf"biggest items, in bytes:\n +{size}  big +in.s\n")
            self.assertIn("is 1 byte too big", self.fails(text.format(size - excess + 1), *flags))
            self.build(lines(text.format(size - excess)), *flags)
            (self.folder / "out.s19").unlink()

    def test_a_frame_that_does_not_fit_is_named(self):
        text = MAIN + "jmp deep / section .text.deep / .func deep / .frame {} / rts / .endfunc"
        self.assertIn("deep takes 30000 bytes of the stack", self.fails(text.format(30000)))
        self.assertIn("between 0 and 65535", self.fails(text.format(65536)))

    def test_collisions(self):
        for flags, use, name in ((["--org=200"], "0", "BASIC's workspace"),
                                 (["--org=$500"], "0", "the text screen"),
                                 (["--org=0x700"], "0", "Disk BASIC's workspace"),
                                 (["--org=E00"], "0", "DLOAD, at $0E00-$0FFF, by"),
                                 (["--org=2500"], "__page0", "display page 0"),
                                 (["--org=3FFF"], "__page1", "page 1, at $2800-$3FFF, by 1 byte"),
                                 (["--ram=16"], "__page1", "the stack of a 16K CoCo")):
            self.assertIn(name, self.fails(MAIN + f"fdb {use}", *flags))
        self.assertIn("an 'org' of in.s", self.fails(MAIN + "rts / org $2801 / fcb 1"))
        self.assertIn("1 byte too big for its part of the direct page",
                      self.fails(MAIN + "fdb v / section .direct / v: rmb 81"))
        self.cc(self.write("in.s", lines(MAIN + "rts")), "--org=600", "-o", "tape.cas")

    def test_64k_has_variables_in_upper_ram(self):
        text = (MAIN + "ldd #$1234 / std big+29998 / ldx big+29998 / ldu low / stx $400 / "
                "stu $402 / rts / section .bss.big / big: rmb 30000 / "
                "section .bss.low / low: rmb 15000")
        self.assertIn("too big for a 32K CoCo", self.fails(text))
        self.cc("in.s", "--ram=64", "-o", "p.elf")
        self.assertEqual(dumped(self.emu("--headless", "--frames=120", "--dump=400:4",
                                         "p.elf").stdout), b"\x12\x34\0\0")

    def test_a_cartridge_has_its_data_copied_to_ram(self):
        text = MAIN + "inc v / lda v / sta $400 / bra * / section .data / v: fcb 41 / zmb {}"
        self.cc(self.write("in.s", lines(text.format(1))), "-o", "p.ccc")
        self.assertEqual(dumped(self.emu("--headless", "--frames=5", "--dump=400:1",
                                         "p.ccc").stdout), b"\x2a")
        self.assertIn("too big for a cartridge", self.fails(text.format(16128), output="q.ccc"))


class Map(LinkerCase):
    def stack(self, **functions):
        """The map's stack column by function, and its line for the whole program."""
        text = " / ".join(f"section .text.{name} / .func {name} / {body} / .endfunc"
                          for name, body in functions.items())
        report = self.build(lines(START + "jmp top / " + text), "--map").stdout
        rows = re.findall(r"^  \$\w+ +\d+ +\d+ +(\d+[+?]?) +(\w+)", report, re.M)
        return ({name: depth for depth, name in rows if name in functions},
                re.search("Worst-case stack: (.*)", report)[1])

    def test_depth_is_that_of_the_deepest_chain(self):
        self.assertEqual(
            self.stack(top=".frame 10 / jsr shallow / jbsr deep / rts", shallow=".frame 1 / rts",
                       deep="pshs d,u / leas -6,s / jmp leaf", leaf="bsr on / on: rts"),
            ({"top": "24", "shallow": "1", "deep": "12", "leaf": "2"}, "24 bytes"))

    def test_pointers_interrupts_and_recursion(self):
        depths, total = self.stack(top="ldx #taken / ldu #irq / jsr ,x / rts",
                                   taken=".frame 5 / rts", irq=".frame 3 / rti")
        self.assertEqual((depths["top"], total[:8]), ("7?", "22 bytes"))
        depths, total = self.stack(top=".frame 4 / jsr top / rts")
        self.assertEqual((depths["top"], total),
                         ("6+", "6 bytes, and more for each level of recursion"))
