"""Inlined calls and optimized variables at the debugger's prompt, in faults and in the profile."""
import re
import shutil

from tests.emulator.conversing import Conversing
from tests.harness import ROOT

FIXTURES = ROOT / "tests/debugging/fixtures"
LOST = "That has been optimized out here."


class Fleet(Conversing):
    def setUp(self):
        super().setUp()
        shutil.copy(FIXTURES / "fleet.c", self.folder / "p.c")
        self.cc("--target=sim", "-g", "-O2", "p.c", "-o", "p.elf")

    def test_a_breakpoint_stops_once_in_each_inlined_call(self):
        self.converse(
            ("b clamp", "Breakpoint 1 at $...: clamp at p.c:16"), ("c 2", "...clamp at p.c:16..."),
            ("info args", "wanted = 80\ntop = 100"),
            ("bt", "#0 ... clamp at p.c:16 (inlined)\n#1 ... move at p.c:24 (inlined)\n"
                   "#2 ... main at p.c:46\n#3 ... __start..."),
            ("up", "#1 ..."), ("info args", "ship = $... <ships+5>\nby = 80"),
            ("p ship->speed", "$1 = 8 '\\010'"), ("up", "#2 ..."),
            ("info locals", "total = 70\nspare = <optimized out>\ni = 1\nstep = 8"),
            ("c 9", "...fault..."), ("info b", "...8 times"))

    def test_steps_go_over_into_and_out_of_inlined_calls(self):
        self.converse(
            ("tb 45 if i == 5", "..."), ("c", "...main at p.c:45..."),
            ("next", "main at p.c:46..."), ("next", "main at p.c:47..."),
            ("reverse-next", "main at p.c:46..."), ("step", "move at p.c:24..."),
            ("step", "clamp at p.c:16..."), ("next", "clamp at p.c:17..."),
            ("finish", "move at p.c:24\n24\t    ship->x = clamp(ship->x + by, 100);"),
            ("next", "move at p.c:25..."), ("reverse-finish", "main at p.c:46..."),
            ("step", "move at p.c:24..."), ("finish", "main at p.c:47..."), ("p i", "$1 = 5"))

    def test_variables_that_have_left_memory(self):
        self.converse(
            ("b 31", "..."), ("c", "..."), ("info args", "total = 740\nlast = 22"),
            ("up", "#1 ..."), ("p spare", "$1 = {x = 740, y = 7, speed = 3 '\\003'}"),
            ("set total = 1", "... cannot be set."), ("watch total", "... cannot be watched."),
            ("p &total", "That has no address."), ("p unread", '"unread" has been optimized...'),
            ("down", "..."), ("finish", "..."),
            ("p spare", "$2 = {x = <optimized out>, y = 7, speed = 3 '\\003'}"),
            ("p spare.x + 1", LOST), ("p spare.y + 1", "$3 = 8"))

    def test_a_fault_in_an_inlined_call(self):
        done = self.emu("p.elf", status=134)
        self.assertRegex(done.stderr, r"#0 .* launch at p.c:37 \(inlined\)\n#1 .* main at p.c:52\n")
        self.converse(("c", "..."), ("p at", "$1 = $0002"), ("p x", "$2 = 807"))

    def test_the_lines_of_calls_outlast_a_file_of_assembly(self):
        self.cc("--target=sim", "-g", "-S", "p.c", "-o", "p.s")
        self.cc("--target=sim", "p.s", "-o", "p.elf")
        self.assertIn("in main at p.c:52\n", self.emu("p.elf", status=134).stderr)

    def test_the_profile_has_rows_for_inlined_functions(self):
        text = self.emu("--profile", "p.elf", status=134).stdout
        rows = {name: (int(own), int(inclusive), int(calls)) for own, inclusive, calls, name
                in re.findall(r"(?m)^ +(\d+) +\S+% +(\d+) +\S+% +(\d+)  (.*)$", text)}
        move, clamp = rows["move (inlined)"], rows["clamp (inlined)"]
        self.assertEqual((move[2], clamp[2], move[1]), (8, 8, move[0] + clamp[1]))
        self.assertEqual(sum(own for own, _, _ in rows.values()),
                         int(re.search(r"(\d+) working", text)[1]))

    def test_a_profile_for_the_compiler_is_the_same_with_g(self):
        self.cc("--target=sim", "-O2", "p.c", "-o", "bare.elf")
        for name in ("p", "bare"):
            self.emu("--callgrind", f"{name}.prof", f"{name}.elf", status=134)
        self.assertEqual((self.folder / "p.prof").read_text(),
                         (self.folder / "bare.prof").read_text())


class Stale(Conversing):
    def test_memory_is_not_shown_while_it_is_stale(self):
        shutil.copy(FIXTURES / "stale.c", self.folder / "p.c")
        self.cc("--target=sim", "-g", "-O2", "p.c", "-o", "p.elf")
        self.converse(
            ("tb note if number == 5", "... note at p.c:15..."), ("c", "..."), ("p counter", LOST),
            ("tb keeps_a_field", "..."), ("c", "..."), ("p counter", "$1 = 5"),
            ("advance 29", "..."), ("p *tally", "$2 = {count = <optimized out>, limit = 5}"),
            ("advance overwrites", "..."), ("advance overwrites", "overwrites at p.c:37..."),
            ("p twice", LOST), ("x/2x &twice", "...0x00\t0x00"), ("next 2", "..."),
            ("p twice", "$3 = 12"), ("b sum_up", "... places)"), ("c 10", "...sum_up at p.c:83..."),
            ("p at", "$4 = 9"))

    def test_a_function_without_a_prologue_stops_at_its_first_line(self):
        self.write("p.c", "int kept;\nint main(void)\n{\n    kept = 7;\n    return 0;\n}\n")
        self.cc("--target=sim", "-O0", "p.c", "-o", "p.elf")
        self.converse(("b main", "... main at p.c:4"))
