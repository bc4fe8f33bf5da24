"""#pragma overlay: calls, constants, and the places where overlays wait."""
import re
from pathlib import Path

from tests.harness import LEVELS, Case, dumped
from tests.room.programs import RESULT, part, program
from tests.runtime.coco import text_of

CALLS = Path(__file__).with_name("calls.c")
PASSED = b"\0\1"


class Overlaid(Case):
    def result(self, *arguments, frames=120):
        done = self.emu("--headless", "--frames", frames, "--dump", RESULT, *arguments)
        return dumped(done.stdout)

    def refusal(self, *arguments):
        return self.cc(*arguments, status=1).stderr


class Calls(Overlaid):
    def test_in_blocks_and_banks_at_every_level(self):
        for level in LEVELS:
            for output, *flags in ("p.elf", "--target=coco3"), ("p.ccc", "-mcpu=6309"):
                self.cc(level, *flags, CALLS, "-o", output)
                self.assertEqual(self.result(output), PASSED, (level, output))

    def test_without_the_whole_program(self):
        self.cc("-fno-lto", "--target=coco3", "--ram=128", CALLS, "-o", "p.bin")
        self.assertEqual(self.result("p.bin"), PASSED)

    def test_with_nowhere_to_wait_they_stay_in_memory(self):
        self.cc(CALLS, "-o", "p.cas")
        self.assertEqual(self.result("p.cas"), PASSED)


class FromDisk(Overlaid):
    def test_calls(self):
        for output, *flags in ("p.dsk", "-mcpu=6309"), ("p.elf", "--target=dragon", "--ram=64"):
            self.cc("-DBALLAST=100", *flags, CALLS, "-o", output)
            self.assertEqual(self.result(output, frames=4000), PASSED, output)

    def test_an_overlay_stays_until_another_is_needed(self):
        self.write("p.c", """volatile int count;
            #pragma overlay one
            void step(void) { count++; }
            #pragma overlay
            int main(void) { while (count < 50) step(); return 0; }""")
        self.cc("p.c", "-o", "p.dsk")
        reads = self.emu("--headless", "--frames=600", "--log-disk", "p.dsk").stderr.splitlines()
        self.assertEqual(len([read for read in reads if "track 17" not in read]), 1)

    def test_another_builds_disk_is_not_run(self):
        for number in 1, 2:
            self.write("p.c", f"#pragma overlay one\nint main(void) {{ return {number}; }}")
            self.cc("p.c", "-o", self.write(f"{number}/p.dsk", ""))
        self.cc("p.c", "-o", "p.elf")
        done = self.emu("--headless", "--frames=600", "--dump=400:200", "--disk=1/p.dsk", "p.elf",
                        status=1)
        self.assertEqual(text_of(dumped(done.stdout)), ["CANNOT READ ITS .OVL FILE"])

    def test_an_interrupt_cannot_wait_for_the_disk(self):
        self.write("p.c", """#pragma overlay one
            volatile int count;
            __attribute__((noinline)) void step(void) { count++; }
            __attribute__((interrupt)) void tick(void) { step(); }
            int main(void) { *(void (**)(void))0x10D = tick; return 0; }""")
        self.assertRegex(self.refusal("p.c", "-o", "p.dsk"), r"p.c:4.*handler 'tick'")
        self.cc("p.c", "-o", "p.ccc")


class FilesInElf(Overlaid):
    def test_it_holds_the_disk(self):
        self.write("one.dat", "\1")
        self.write("p.c", """#include <stdio.h>
            int main(void) { return *(volatile int *)0x500 = getc(fopen("one.dat", "r")); }""")
        self.cc("--file=one.dat", "p.c", "-o", "p.elf")
        self.assertEqual(self.result("p.elf", frames=400), PASSED)


class Size(Overlaid):
    def test_100k(self):
        source, expected = program([part(f"part{i}", 10_100, 150) for i in range(10)], True)
        self.write("p.c", source)
        self.cc("-O0", "-c", "p.c")
        self.cc("-O0", "--target=coco3", "-c", "p.c", "-o", "p3.o")
        for arguments in (["p.o", "-o", "p.dsk"], ["p.o", "--map=map", "-o", "p.ccc"],
                          ["--target=coco3", "p3.o", "-o", "p.bin"]):
            self.cc(*arguments)
            self.assertEqual(self.result(arguments[-1], frames=3000), expected, arguments)
        self.assertEqual((self.folder / "map").read_text().count(", copied from bank"), 2)
        self.assertIn("nowhere to wait", self.refusal("p.o", "-o", "p.cas"))
        self.assertIn("too big for the blocks of 128K",
                      self.refusal("--target=coco3", "--ram=128", "p3.o"))

    def test_one_that_is_too_big_is_named(self):
        self.write("p.c", program([part("wide", 17_000, 0)], True, draws=True)[0])
        message = self.refusal("--target=coco3", "-DMODE=MODE_320_16", "--map=map", "p.c")
        self.assertRegex((self.folder / "map").read_text(), r"17\d+  overlay wide, not placed")
        self.assertRegex(message,
                         r"overlay 'wide' is \d+ bytes too big(.|\n)*17000 +_wide_table +p.c")

    def test_the_stack_is_bounded_through_stubs(self):
        self.write("p.c", """int inner(int);
            #pragma overlay one
            int outer(int i) { volatile char room[300]; return room[i] + inner(i); }
            #pragma overlay two
            int inner(int i) { volatile char room[400]; return room[i]; }
            #pragma overlay
            int main(int i) { return outer(i); }""")
        text = self.cc("-w", "p.c", "--map", "-o", "p.ccc").stdout
        self.assertRegex(text, r"Worst-case stack: 7[0-6]\d bytes\n")
        self.assertRegex(text, r" 10  .bss +__overlay_calls")

    def test_colorlib_does_not_hand_out_their_blocks(self):
        source, expected = program([part(f"part{i}", 5000, 0) for i in range(3)], True, draws=True)
        self.cc("--target=coco3", "-DMODE=MODE_320_16", self.write("p.c", source), "-o", "p.elf")
        self.assertEqual(self.result("p.elf"), expected)

    def test_calls_that_nest_past_all_allowance_end_the_program(self):
        self.write("p.c", """volatile int depth;
            void down(void);
            #pragma overlay one
            void across(void) { down(); depth--; }
            #pragma overlay two
            void down(void) { if (++depth < 500) across(); depth--; }
            int main(void) { down(); return 0; }""")
        self.cc("--target=coco3", "p.c", "-o", "p.elf")
        self.assertIn("NEST TOO DEEP", self.emu("--headless", "p.elf", status=1).stderr)


class Constants(Overlaid):
    TABLE = "#pragma overlay level\nconst char table[300] = {1, 2};\n"

    def test_naming_one_from_outside_is_an_error_with_both_places(self):
        self.write("level.c", self.TABLE)
        for user in ("int main(int i) { return table[i]; }",
                     "const char *const all[] = {table};\nint main(int i) { return *all[i]; }",
                     "int peek(int i); int main(int i) { return peek(i); } "
                     '_Pragma("overlay other") int peek(int i) { return table[i]; }'):
            self.write("main.c", f"extern const char table[];\n{user}\n")
            for level in LEVELS:
                self.assertRegex(self.refusal(level, "-w", "main.c", "level.c", "-o", "p.ccc"),
                                 r"main.c:2:.*'table'.*overlay 'level'(.|\n)*level.c:2:")

    def test_the_same_in_assembly(self):
        self.write("level.s", " section .overlay.level.rodata\n export _table\n_table fcb 1\n"
                              " section .overlay.level.text\n export _first\n_first ldb _table\n"
                              " clra\n rts\n")
        self.write("good.c", "int first(void);\n"
                             "int main(void) { return *(volatile int *)0x500 = first(); }")
        self.cc("good.c", "level.s", "-o", "p.ccc")
        self.assertEqual(self.result("p.ccc"), PASSED)
        self.write("bad.c", "extern const char table[];\nint main(void) { return table[0]; }")
        self.assertRegex(self.refusal("bad.c", "level.s", "-o", "p.ccc"),
                         r"bad.c:2:.*'table'.*overlay 'level'(.|\n)*level.s:3")

    def stays_in(self, statement):
        self.write("p.c", """#include <stdio.h>
            #include <string.h>
            const char *kept;
            volatile int at;
            void (*volatile hook)(const char *);
            static void look(const char *text) { at = text[at]; }
            static const char *skip(const char *text) { return text + at; }
            static void keep(const char *text) { kept = text; }
            #pragma overlay other
            static void visit(const char *text) { at = *text; }
            #pragma overlay level
            static const char table[] = "abc";
            static const char *const rows[] = {table, table + 1};
            const char *play(void) { %s; return 0; }
            #pragma overlay
            int main(void) { return *play(); }""" % statement)
        self.cc("-w", "-O0", "--map=map", "p.c", "-o", "p.ccc")
        text = (self.folder / "map").read_text()
        is_in = bool(re.search(r"_table +p.c, overlay level", text))
        self.assertEqual(bool(re.search(r"_table +level +p.c:\d+", text)), not is_in)
        return is_in

    def test_one_whose_address_stays_close_is_in_the_overlay(self):
        for statement in ("look(skip(table))", "puts(rows[at])", "at = *strchr(table, at)",
                          "for (const char *c = rows[at]; *c; c++) at = *c", "at = strlen(table)"):
            self.assertTrue(self.stays_in(statement), statement)

    def test_one_whose_address_gets_away_is_left_out(self):
        for statement in ("kept = table", "return skip(table)", "keep(rows[at])", "hook(table)",
                          "visit(table + 1)", "kept = strchr(table, at)", "memcpy(&kept, rows, 2)",
                          "at = (int)table ^ 1", "const char *two[2] = {rows[at]}; look(two[at])",
                          "static const char *own = table; look(own)"):
            self.assertFalse(self.stays_in(statement), statement)

    def test_a_bad_name(self):
        for name in '"text"', "a b", "7", "a" * 33:
            self.assertIn("p.c:1:17: error: '#pragma overlay' takes one name",
                          self.refusal(self.write("p.c", f"#pragma overlay {name}\n").name))
