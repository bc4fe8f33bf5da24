"""The debugger, with its commands from a pipe."""
import shutil

from tests.emulator.conversing import Conversing
from tests.emulator.support import binary
from tests.harness import ROOT


class Debugger(Conversing):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/emulator/fixtures/crash.c", self.folder)
        self.build("--target=sim", "-g", "-O0")

    def build(self, *flags):
        self.cc(*flags, "crash.c", "-o", "p.elf")

    def test_a_watchpoint_finds_the_planted_bug(self):
        for flags in (["--target=sim"], ["--target=coco"]):
            self.build(*flags, "-g", "-O0")
            self.converse(
                ("break main", "Breakpoint 1 at $...: main at crash.c:46"),
                ("run", "Breakpoint 1, main at crash.c:46\n46\t    char title..."),
                ("watch game.lives", "Watchpoint 2: game.lives"),
                ("continue", "Watchpoint 2: game.lives\nOld value = 3 '\\003'\n"
                             "New value = 16 '\\020'\nWritten by fill at crash.c:34\n34\t..."),
                ("print i", "$1 = 4"),
                ("backtrace", "#0 ... in fill at crash.c:3...\n#1 ... in main at crash.c:47..."))

    def test_stepping(self):
        self.converse(
            ("tbreak crash.c:47", "Temporary breakpoint 1 at ..."),
            ("c", "Temporary breakpoint 1, main at crash.c:47..."),
            ("step", "fill at crash.c:33..."), ("info args", "bytes = $... <game> \"\"\ncount = 4"),
            ("next", "fill at crash.c:34..."), ("next", "fill at crash.c:33..."),
            ("next 4", "fill at crash.c:33..."), ("n", "fill at crash.c:34..."),
            ("s", "square at crash.c:27..."), ("s", "square at crash.c:28..."),
            ("info locals", "result = 9"), ("up", "#1 ... fill at crash.c:34..."),
            ("p count - i", "$1 = 1"), ("down", "#0 ..."),
            ("finish", "fill at crash.c:34\n...Returned with D = 9, ..."),
            ("stepi", "fill at crash.c:3...\n=> ..."),
            ("continue", "[The program exited with status 16]"),
            ("step", "The program has ended..."), status=16)

    def test_steps_go_over_interrupts(self):
        self.write("crash.c", "int n;\nint main(void)\n{\nwhile (n < 3000) n++;\nreturn 0;\n}")
        self.build("-g", "-O0")
        self.converse(("b main", "..."), ("c", "...crash.c:4..."), ("s", "main at crash.c:5..."),
                      ("p n", "$1 = 3000"))

    def test_recursion_and_conditions(self):
        self.converse(
            ("break depth if n == 1", "Breakpoint 1 at ... if n == 1"),
            ("c", "Breakpoint 1, depth at crash.c:39..."), ("p copy.name", '$1 = $... "ace"'),
            ("frame 1", "#1 ... depth at crash.c:41..."), ("p n", "$2 = 2"),
            ("frame 2", "#2 ... main ..."), ("p title", '$3 = "shoot"'), ("frame 0", "..."),
            ("next 2", "depth at crash.c:4..."), ("p n", "$4 = 2"),
            ("info breakpoints", "Breakpoint 1 ..., hit 1 time"),
            ("run", "Breakpoint 1, depth ..."), ("p n", "$5 = 1"), ("delete 1", ""),
            ("info b", "No breakpoints or watchpoints."))

    def test_a_watch_on_a_local_ends_with_its_function(self):
        self.converse(("tb fill", "..."), ("c", "..."), ("next", "..."),
                      ("watch i if i > 4", "..."),
                      ("c", "...Old value = 4\nNew value = 5\nWritten by fill at crash.c:33..."),
                      ("c", "...[The program exited with status 16]"))

    def test_values_by_type(self):
        values = {
            "fleet[0]": '{x = 1, y = -2, kind = PLANE, armed = 1, tilt = -3, name = $... "ace", '
                        "next = $... <fleet+11>}",
            "fleet->next->kind": "SHELL", "total": "-100000", "speed": "1.5", "alive": "true",
            "grid": "{{1, 2}, {3, 4}}", "*grid[1] * (2 + 1) << 1": "18",
            "game.shots": "{0, 0, 0, 0}", "&grid[1][1] - &grid[0][0]": "3",
            "/x fleet[0].y": "0xfffe", "/t game.lives": "00000011",
            "$s": "65280", "square": "$... <square>", "'a' == $61 && !0": "1"}
        self.converse(*((f"print {text}", f"${number} = {value}")
                        for number, (text, value) in enumerate(values.items(), 1)))

    def test_casts_sizes_and_earlier_values(self):
        values = {
            "sizeof(struct ship)": "11", "sizeof fleet / sizeof fleet[0]": "2", "$1 + $": "13",
            "(unsigned char)-1": "255 '\\377'", "(enum kind)5": "PLANE", "*grid[0]@3": "{1, 2, 3}",
            "((struct ship *)&fleet)->kind == PLANE": "1", "*(long *)grid": "65538",
            "speed * 3": "4.5", "(int)-speed": "-1", "speed > 1.25": "1", "0b101 + 10UL": "15",
            "$PC": "$0200 <__start>", "$01": "1", "/o 8": "010"}
        self.converse(*((f"p {text}", f"${number} = {value}")
                        for number, (text, value) in enumerate(values.items(), 1)),
                      ("whatis grid", "type = int [2][2]"),
                      ("whatis &fleet", "type = struct ship (*)[2]"),
                      ("ptype fleet->next", "type = struct ship {\n    int x;\n... : 4;\n...} *"))

    def test_values_can_be_set(self):
        self.converse(
            ("set pagination off", ""), ("start", "...Temporary breakpoint 1, main at..."),
            ("set var fleet[0].tilt = 5", ""), ("p fleet[0]", "$1 = {...armed = 1, tilt = 5, ..."),
            ("p speed = 2", "$2 = 2"), ("set $b = 7", ""), ("info registers b", "b   $07  7"),
            ("set total = nothing", "No symbol..."), ("p total", "$3 = -100000"),
            ("set 1 = 2", "Only a variable..."), ("set *0xFF04 = 1", "$FF05 is not RAM."),
            ("until 49", "main at crash.c:49..."), ("set game.lives=42", ""),
            ("c", "[The program exited with status 42]"), status=42)

    def test_breakpoints_can_be_changed(self):
        self.converse(
            ("b square if(n>0)", "Breakpoint 1 ... if (n>0)"), ("ignore 1 1", "...ignoring 1 more"),
            ("c", "Breakpoint 1, square..."), ("display n", "1: n = 2"),
            ("f 1", "#1 ... fill ..."),
            ("bt full 1", "#0 ...\n        n = 2\n        result = ..."),
            ("cond 1 n == 4", ""), ("c", "Breakpoint 1, square...\n1: n = 4"), ("undisplay 1", ""),
            ("disable", ""), ("run", "[The program exited with status 16]"), ("enable 1", ""),
            ("run", "Breakpoint 1, square..."), ("clear square", "Deleted breakpoint 1"),
            ("advance 999", "No code..."), ("fin", "..."), ("u", "fill at crash.c:35..."),
            ("advance depth", "main at crash.c:4..."), ("advance depth", "depth at crash.c:39..."))

    def test_a_listing_goes_on(self):
        self.converse(("list 1,2", "1\t/* The...*/\n2\t#include <stdbool.h>"),
                      ("l", "3\t\n4\tenum kind...\n12\t    struct ship *next;"),
                      ("info line square", "$... in square at crash.c:2..."),
                      ("disas 0x200,0x202", "=> 0200: 20 ... bra   $..."),
                      ("help fin", "finish ... fin ... run until this function "
                                   "returns"))

    def test_memory_and_code(self):
        self.converse(
            ("x/4dh grid", "$... <grid>:\t1\t2\t3\t4"), ("x/s fleet[0].name", '$... "ace"'),
            ("memory &total, 4", "...: FF FE 79 60"), ("x/2i main", "   ...\n   ..."),
            ("registers", "PC=... S=FF00 A=00 B=00 DP=00 CC=50 -F-I---- cycles=0 field=0"),
            ("disassemble square", "square:\n...27\t    int result = n * n;\n   ..."),
            ("list fill", "...\n33\t    for (int i..."))

    def test_mistakes_get_answers(self):
        self.converse(
            ("fly", 'There is no command "fly"...'), ("break nowhere", 'No function "nowhere"...'),
            ("break other.c:3", "No source file named other.c."),
            ("break 900", "No code at or after line 900..."), ("p i", 'No symbol "i" here...'),
            ("p 1/0", "Division by zero."), ("p (1", "A ')' is missing."),
            ("p total.x", 'There is no member named "x".'), ("p 1 2", "Cannot make sense..."),
            ("p " + "(" * 5000, "The expression is nested..."), ("watch 5", "Only a variable..."),
            ("frame 9", "The frames are 0 to 0."), ("delete 7", "No breakpoint number 7."),
            ("finish", "The outermost frame..."), ("help", "break ...quit..."), status=0)

    def test_without_variables_there_are_still_lines_and_symbols(self):
        self.build("--target=sim", "-O0")
        self.converse(("b 48", "..."), ("c", "Breakpoint 1, main at crash.c:48..."),
                      ("p total", "$1 = -100000"), ("p game", "$2 = {0, 1, 4, 9, 16}"))

    def test_a_fault_can_be_looked_into(self):
        self.write("crash.c", "void put(int *p)\n{\n*p = 1;\n}\nint main(void) { put(0); }")
        self.build("-g", "-O0")
        done = self.converse(("c", "[The run has ended: fault]"), ("p p", "$1 = $0000"),
                             ("bt", "#0 ... put at crash.c:3\n#1 ... main at crash.c:5..."),
                             status=134)
        self.assertIn("crash.c:3: error: write through a null pointer", done.stderr)

    def test_a_program_with_no_symbols(self):
        self.write("p.bin", binary("8d03 7c2000 4c 39"))
        self.converse(("next", "$3002\n=> 3002: ..."), ("watch *0x2000", "..."),
                      ("break *$3006", "..."), ("c", "...Old value = -1\nNew value = 255\n..."),
                      ("c", "Breakpoint 2, $3006..."), ("p $a", "$1 = 2"), program="p.bin")
