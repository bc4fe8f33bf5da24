"""The DWARF of optimized programs, against LLVM's verifier and readelf."""
import re

from tests.harness import ROOT, Case

FIXTURES = ROOT / "tests/debugging/fixtures"
DROPPED = """
int kept_nowhere[4];
static int twice(int n) { kept_nowhere[n & 3]++; return n + n; }
int never_called(int a) { int *p = kept_nowhere; for (int i = 0; i < a; i++) *p += twice(i);
                          return a; }
int called(int a) { int b = a * 3; return b + a; }
"""


class Dwarf(Case):
    def check(self, *arguments, output="p.elf"):
        """Returns the entries, as readelf has them."""
        self.cc("-g", *arguments, "-o", output)
        self.assertIn("No errors.", self.command("llvm-dwarfdump", "--verify", output).stdout)
        done = self.command("readelf", "--debug-dump=info,abbrev,loc,Ranges,rawline,decodedline",
                            output)
        self.assertEqual(done.stderr, "")
        self.assertNotRegex(done.stdout, "(?i)unknown (location|DW)|user defined|corrupt")
        return done.stdout

    def test_a_game_at_each_level(self):
        for level in ("-O0", "-O2", "-Os"):
            with self.subTest(level):
                entries = self.check(level, ROOT / "examples/rocks.c")
                self.assertIn("DW_TAG_lexical_block", entries)
                self.assertEqual("DW_TAG_inlined_subroutine" in entries, level != "-O0")
                self.assertEqual("(location list)" in entries, level != "-O0")

    def test_objects_apart_with_functions_that_the_linker_drops(self):
        self.write("more.c", DROPPED)
        self.write("uses.c", "int called(int); int main(void) { return called(2); }")
        entries = self.check("--target=sim", "-O2", "-fno-lto", "more.c", "uses.c")
        self.assertRegex(entries, r"(?s)never_called.{,400}DW_AT_low_pc *: (0x)?0\n")
        self.check("--target=sim", "-Os", "-fno-lto", "more.c", FIXTURES / "stale.c")

    def test_overlays(self):
        for flags in (("--ram=64",), ("--target=coco3",)):
            with self.subTest(flags):
                entries = self.check("-O2", *flags, ROOT / "tests/emulator/fixtures/overlaid.c")
                self.assertRegex(entries, r"DW_AT_low_pc *: 0x2[0-9a-f]{4}\n")

    def test_llvm_finds_the_inlined_calls_of_an_address(self):
        self.cc("--target=sim", "-g", "-O2", FIXTURES / "fleet.c", "-o", "p.elf")
        fault = re.search(r"#0 +\$(\w+)", self.emu("p.elf", status=134).stderr)[1]
        found = self.command("llvm-symbolizer", "--obj=p.elf", f"0x{fault}").stdout
        self.assertRegex(found, r"\Alaunch\n.*fleet.c:37:0\n_?main\n.*fleet.c:52:0\n")
