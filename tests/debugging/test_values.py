"""What the debugger shows of optimized programs, against their -O0 builds."""
from collections import Counter

from tests.debugging.fuzz import compare, write_program
from tests.harness import BUILD, ROOT, Case

FIXTURES = ROOT / "tests/debugging/fixtures"


class Values(Case):
    def assert_true(self, arguments, least):
        totals = Counter()
        self.assertEqual(compare(self.folder, arguments, totals), [])
        self.assertGreater(totals["values"], least)

    def test_memory_that_passes_leave_stale(self):
        self.assert_true([FIXTURES / "stale.c"], 3000)

    def test_objects_that_are_compiled_apart_for_a_6309(self):
        self.assert_true([FIXTURES / "stale.c", "-fno-lto", "-mcpu=6309"], 3000)

    def test_a_generated_program(self):
        self.assert_true(write_program("fields", 2, self.folder), 10000)

    def test_the_comparison_sees_a_difference(self):
        source = (FIXTURES / "stale.c").read_text()
        for name, level, text in (("a", "-O0", source.replace("counter * 5", "counter * 6")),
                                  ("b", "-O2", source)):
            self.write("p.c", text)
            self.cc("--target=sim", "-g", level, "p.c", "-o", f"{name}.elf")
        done = self.command(BUILD / "tests/compare-values", "a.elf", "b.elf", status=1)
        self.assertIn("note:", done.stdout)


class Loops(Case):
    def test_a_generated_program(self):
        totals = Counter()
        self.assertEqual(compare(self.folder, write_program("loops", 1, self.folder), totals,
                                 checks_bytes=False), [])
        self.assertGreater(totals["values"], 100000)
