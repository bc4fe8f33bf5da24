"""The debugger, the fault checks and the profiler on programs whose code shares its addresses."""
import re

from tests.emulator.conversing import Conversing
from tests.harness import ROOT, dumped

LONG = "--frames=2000"


class Overlays:
    """Each test runs on a disk and in blocks."""

    def setUp(self):
        super().setUp()
        self.build("-O0")

    def build(self, *flags):
        self.prepare("overlaid.c", *self.FLAGS, *flags)

    def test_a_callers_overlay_is_away(self):
        self.converse(
            ("p north_table", '$1 = "North"'), ("x/s south_table+1", '$... <south_table+1> "outh"'),
            ("b in_south", "Breakpoint 1 at $...: in_south at p.c:37 (overlay south)"),
            ("c", "Breakpoint 1, in_south at p.c:37..."),
            ("bt", "#0 ... in_south at p.c:37 (overlay south)\n"
                   "#1 ... in_north at p.c:21 (overlay north)\n#2 ... main at p.c:47\n#3 ..."),
            ("info args", 'depth = 0\ntext = $... "passed"'),
            ("info overlays", "$... south, present\n$... north"), ("up", "#1 ..."),
            ("info locals", 'own = $... <north_table+1> "orth"\nsum = ...'),
            ("disas", "in_north:\n...\n=> ...jsr ... <in_south.stub>\n...rts"),
            ("set north_table[0] = 1", "That is in an overlay which is not present."),
            ("p south_table[0]", "$2 = 83 'S'"))

    def test_a_breakpoint_is_not_hit_in_another_overlay(self):
        self.converse(("b *in_north", "..."), ("b p.c:22", "..."), ("b *in_south+2", "..."),
                      ("watch south_table[1]", "..."), ("c 9", "...in_north at p.c:22..."),
                      ("info b", "...3 times\n" * 3 + "Watchpoint 4: south_table[1]"),
                      ("c", "[The run has ended: returned]"))

    def test_steps_pass_through_the_stubs(self):
        lines = [("in_north", 20), ("in_north", 21), ("in_south", 37), ("in_south", 38),
                 ("resident", 11), ("in_south", 38), ("in_south", 39), ("in_north", 21),
                 ("in_north", 22), ("main", 47), ("main", 46), ("main", 47), ("in_north", 20)]
        self.converse(
            ("tb 47", "..."), ("c", "..."),
            *(("step", f"{name} at p.c:{line}\n...") for name, line in lines),
            ("next", "in_north at p.c:21..."), ("next", "in_north at p.c:22..."),
            ("advance in_south", "main at p.c:47..."),
            ("advance in_south", "in_south at p.c:37..."),
            ("finish", "in_north at p.c:21\n...Returned with D = 228, ..."),
            ("finish", "main at p.c:47\n...Returned with D = 339, ..."))

    def test_the_way_back_keeps_the_caller_in_the_backtrace(self):
        self.converse(("b in_south", "..."), ("c", "..."), ("b bring", "..."), ("c", "..."),
                      ("bt", "#0 ... bring ...\n#3 ... in_north at p.c:21 ...\n#4 ... main ..."),
                      ("p north_table", '$1 = "North"'))

    def test_a_write_into_one_is_a_fault(self):
        for distance, kind in (-1, r"code, at \S+ <spoil\+"), (2, r"a constant.*<north_table\+1>"):
            done = self.converse(("start", "..."), (f"set mischief = {distance}", ""),
                                 ("c", "[The run has ended: fault]"), status=134)
            self.assertRegex(done.stderr, rf"p.c:28: error: write into {kind}")
            self.assertRegex(done.stderr, r"#0 .* spoil at p.c:28 \(overlay north\)\n#1 .* main")

    def test_until_dump_and_trace(self):
        done = self.emu("--headless", LONG, "--until=in_south", "--dump=north_table:5",
                        "--trace=trace", "p.elf")
        self.assertEqual(dumped(done.stdout), b"North")
        trace = (self.folder / "trace").read_text()
        self.assertRegex(trace, r"jsr .* <in_south.stub> \(overlay north\)")
        self.assertNotIn("(overlay south)", trace)

    def test_the_profile(self):
        self.emu("--headless", LONG, "--profile=report", "--annotate=listing", "p.elf")
        report, listing = ((self.folder / name).read_text() for name in ("report", "listing"))
        rows = {name: (int(own), int(inclusive), int(calls)) for own, inclusive, calls, name in
                re.findall(r"(?m)^ +(\d+) +\S+% +(\d+) +\S+% +(\d+)  (.*)", report)}
        self.assertEqual(sum(row[0] for row in rows.values()),
                         int(re.search(r"(\d+) working", report)[1]))
        self.assertEqual([rows[name][2] for name in ("in_north", "in_south")], [3, 3])
        self.assertEqual(rows["in_south"][1], rows["in_south"][0] + rows["resident"][0])
        switching = re.search(r"took (\d+) cycles.*: 6 calls through stubs, 7 changes", report)
        self.assertGreaterEqual(int(switching[1]), rows["(switching overlays)"][1])
        self.assertRegex(listing, r"in_south \(overlay south\):\n.*p.c:35(.*\n)+?.*jsr.*<resident>")
        self.assertRegex(listing, r"in_north \(overlay north\):\n.*p.c:18(.*\n)+?.*<in_south.stub>")

    def test_optimized_code(self):
        self.build("-O2")
        self.converse(("b in_south", "..."), ("c 2", "..."), ("p depth", "$1 = 1"),
                      ("bt", "#0 ... (overlay south)\n#1 ... (overlay north)\n#2 ... main ..."),
                      ("finish", "in_north at p.c:2..."),
                      ("reverse-continue", "Breakpoint 1, in_south..."))

    def test_the_compiler_takes_the_profile(self):
        self.build("-O2")
        self.emu("--headless", LONG, "--callgrind=counts", "p.elf")
        self.assertRegex((self.folder / "counts").read_text(),
                         r"cfn=in_south\ncalls=3 0x1[0-9A-F]{4} \d+\n0x2[0-9A-F]{4} 21 ")
        done = self.cc(*self.FLAGS, "-O2", "-fprofile-use=counts", "p.c", "-o", "q.elf")
        self.assertEqual(done.stderr, "")


class OnDisk(Overlays, Conversing):
    FLAGS = "--target=coco", "-DBALLAST=100"


class InBlocks(Overlays, Conversing):
    FLAGS = "--target=coco3", "-DBALLAST=8200"

    def test_two_that_are_in_view_at_once(self):
        self.cc("--target=coco3", "-DBALLAST=100", "-g", "-O0", "p.c", "-o", "p.elf")
        self.converse(("b in_south", "..."), ("c", "Breakpoint 1, in_south..."),
                      ("info overlays", "$... south, present\n$... north, present"),
                      ("finish", "in_north at p.c:21..."))

    def test_fast_interrupts_at_every_point_of_a_switch(self):
        self.prepare("""#define PORT(address) (*(volatile unsigned char *)(address))
            asm(" section .text.tick\\ntick tst $FF93\\n rti");
            #pragma overlay far
            void away(int turns) { while (turns--); }
            #pragma overlay
            int main(void) {
                asm(" ldb #$7E\\n stb $FEF4\\n ldd #tick\\n std $FEF5");
                PORT(0xFF91) = PORT(0xFF93) = 0x20, PORT(0xFF95) = 250, PORT(0xFF94) = 0;
                PORT(0xFF90) = 0x5C;
                asm(" andcc #$BF");
                for (int call = 0; call < 300; call++)
                    away(call % 61);
                return 0;
            }""", "--target=coco3")
        done = self.converse(("b away", "..."), *[
            ("c", "Breakpoint 1, away..."), ("finish", "main at ...")] * 300, ("c", "..."),
            options=("--profile=report",))
        self.assertIn("ended: returned", done.stdout)
        report = (self.folder / "report").read_text()
        self.assertRegex(report, r"% +\d{3,}  tick\n")
        self.assertRegex(report, r"(?s) 300 calls through stubs.*% +300  away\n")

    def test_every_shape_of_call_is_counted_once(self):
        self.cc("--target=coco3", "-O0", ROOT / "tests/room/calls.c", "-o", "p.elf")
        report = self.emu("--headless", "--profile", "p.elf").stdout
        for name, calls in ("hop_in_north", 2), ("jump_from_south", 5), ("call_south", 1):
            self.assertRegex(report, rf"% +{calls}  {name}\n")


class UpperHalf(Conversing):
    def test_a_64k_program_keeps_its_symbols_on_a_coco_3(self):
        self.write("p.c", """const char low[30000] = {1}, high[9000] = "far";
            volatile int at;
            int main(void) { *(char *)(high + at + 8999) = low[at];
                *(char *)(low + at + 29999) = high[at]; return 0; }""")
        self.cc("--ram=64", "-g", "-O0", "p.c", "-o", "p.elf")
        done = self.emu("--headless", "--machine=coco3", "p.elf", status=134)
        self.assertRegex(done.stderr, r"write into a constant, at \$[89A-F]... <high\+8999>")

    def test_and_its_code_there_is_profiled_and_stopped_in(self):
        self.write("p.c", """void low(void) { asm(" lbra *+24003\\n zmb 24000"); }
            void high(void) {}
            int main(void) { low(); high(); return 0; }""")
        self.cc("--ram=64", "-O0", "p.c", "-o", "p.elf")
        self.converse(("b high", "Breakpoint 1 at $8..."), ("c", "Breakpoint 1, high..."),
                      options=("--machine=coco3",))
        report = self.emu("--headless", "--machine=coco3", "--profile", "p.elf").stdout
        self.assertIn("  high\n", report)
        self.assertNotIn("other blocks", report)
