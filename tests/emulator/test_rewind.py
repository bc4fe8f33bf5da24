"""Stepping and running backward at the prompt."""
import shutil

from tests.emulator.conversing import Conversing

BEGINNING = "This is as far back as the run is known.\n..."

SAVER = """#include <stdio.h>
int round;
__attribute__((noinline)) void saved(void) { round++; }
int main(void)
{
    while (round < 3) {
        FILE *file = fopen("log.dat", "a");
        fputc('a' + round, file);
        fclose(file);
        saved();
    }
    return 0;
}"""


class Steps(Conversing):
    def retrace(self, place, command, count):
        """Each step back is to be where the step forward was, to the cycle."""
        commands = [f"tb {place}", "c", "reg", *[command, "reg"] * count,
                    *[f"reverse-{command}", "reg"] * count]
        done = self.converse(*((command, "...") for command in commands))
        states = [line for line in done.stdout.splitlines() if line.startswith("PC=")]
        self.assertEqual(len(set(states)), count + 1)
        self.assertEqual(states, states[::-1], command)

    def test_each_kind_retraces_its_way(self):
        for target in "sim", "coco3":
            self.prepare("crash.c", f"--target={target}")
            self.retrace("main", "step", 36)
            self.retrace("fill", "next", 10)
            self.retrace("main", "stepi", 40)
            self.retrace("fill", "nexti", 30)

    def test_through_overlays_and_their_disk(self):
        self.prepare("overlaid.c")
        self.retrace("main", "step", 14)

    def test_over_interrupts_and_long_lines(self):
        self.prepare("long n;\nvoid spin(void)\n{\nfor (n = 0; n < 9000; n++);\n}\n"
                     "int main(void)\n{\nspin();\nspin();\nspin();\nreturn 0;\n}")
        self.retrace("main", "next", 3)
        self.retrace("main", "step", 7)

    def test_out_of_a_function_and_to_the_beginning(self):
        self.prepare("crash.c", "--target=sim")
        self.converse(("rs", BEGINNING), ("b square if n == 2", "..."), ("c", "Breakpoint 1..."),
                      ("reverse-finish", "fill at p.c:34..."), ("x/i $pc", "...<square>"),
                      ("p i", "$1 = 2"), ("d", ""), ("rn 2", "fill at p.c:33..."),
                      ("rn 5", "main at p.c:47..."), ("rc", BEGINNING),
                      ("reg", "... cycles=0 ..."), ("c", "[The program exited with status 16]"),
                      status=16)


class Points(Conversing):
    def test_from_a_corrupted_byte_to_the_line_that_wrote_it(self):
        self.prepare("crash.c")
        self.converse(
            ("tb 49", "..."), ("c", "..."), ("watch game.lives", "..."),
            ("rc", "Watchpoint 2: game.lives\nOld value = 3 '\\003'\nNew value = 16 '\\020'\n"
                   "Written by fill at p.c:34\n34\t..."),
            ("p i", "$1 = 4"), ("p game.lives", "$2 = 3 '\\003'"), ("x/i $pc", "=> ... st..."),
            ("bt", "#0 ... fill at p.c:34\n#1 ... main at p.c:47..."),
            ("c", "Watchpoint 2: game.lives\nOld value = 3..."), ("rc", "Watchpoint 2..."),
            ("d", ""), ("rc", BEGINNING))

    def test_breakpoints_with_conditions_and_counts(self):
        self.prepare("crash.c", "--target=sim")
        self.converse(("c", "[The program exited..."), ("b square if n != 3", "..."),
                      ("rc", "Breakpoint 1, square..."), ("p n", "$1 = 4"), ("rc 2", "..."),
                      ("p n", "$2 = 1"), ("info b", "Breakpoint 1 at ... if n != 3"),
                      ("c", "Breakpoint 1..."), ("p n", "$3 = 2"), ("fin", "..."),
                      ("next", "fill at p.c:33..."), ("rn", "Breakpoint 1, square..."),
                      ("cond 1 total = 1", ""), ("rc", "Nothing can be set on the way back..."))

    def test_after_a_fault(self):
        self.prepare("int *aim, kept;\nint main(void)\n{\naim = &kept;\nfor (long i = 0; i < 9000;"
                     " i++)\nif (i == 700) aim = 0;\n*aim = 1;\n}")
        done = self.converse(
            ("c", "[The run has ended: fault]"), ("rs", "main at p.c:7..."), ("watch aim", "..."),
            ("rc", "Watchpoint 1: aim\nOld value = $... <kept>\nNew value = $0000\n...p.c:6..."),
            ("p i", "$1 = 700"), ("d", ""), ("c", "[The run has ended: fault]"),
            ("bt 1", "#0 ... main at p.c:7"), ("rc", BEGINNING), status=134)
        self.assertEqual(done.stderr.count("p.c:7: error: write through a null pointer"), 2)

    def test_a_change_in_the_past_avoids_the_fault(self):
        self.prepare("int *aim, kept;\nint main(void)\n{ kept = 1;\n*aim = 7;\nreturn kept;\n}",
                     "--target=sim")
        self.converse(("c", "[The run has ended: fault]"), ("rs", "main at p.c:4..."),
                      ("set aim = &kept", ""), ("c", "[The program exited with status 7]"),
                      ("rs", "..."), status=7)


class TheWorld(Conversing):
    def test_nothing_is_printed_read_or_traced_twice(self):
        self.prepare('#include <stdio.h>\nint main(void)\n{\nint c = getchar();\n'
                     'fprintf(stderr, "got %c\\n", c);\nreturn c;\n}', "--target=sim")
        traces = []
        for commands in "c\nQ", "c\nQrc\nc\nrc\nb 6\nc\np c\n":
            done = self.emu("--debug", "--trace=trace", "--profile=profile", "p.elf",
                            input=commands, status=ord("Q"))
            self.assertEqual(done.stderr, "got Q\n")
            traces.append([(self.folder / name).read_text() for name in ("trace", "profile")])
        self.assertIn("$1 = 81", done.stdout)
        self.assertEqual(traces[0], traces[1])

    def test_nor_is_a_file_written_twice(self):
        self.prepare(SAVER, "--target=sim")
        self.converse(("b saved", "..."), ("c 2", "..."), ("rc", "..."), ("p round", "$1 = 0"),
                      ("set round = 2", "Nothing can be set this far back: ..."), ("d", ""),
                      ("c", "[The program exited with status 0]"), options=("--files=.",))
        self.assertEqual((self.folder / "log.dat").read_text(), "abc")

    def test_a_disk_is_left_as_a_run_had_it(self):
        self.prepare(SAVER)
        self.cc("p.c", "-o", "blank.dsk")

        def disk_after(*commands):
            shutil.copy(self.folder / "blank.dsk", self.folder / "d.dsk")
            self.converse(*((command, "...") for command in ("b saved", *commands)),
                          options=("--disk=d.dsk",))
            return (self.folder / "d.dsk").read_bytes()

        once, twice = disk_after("c"), disk_after("c 2")
        self.assertNotEqual(once, twice)
        self.assertEqual(disk_after("c 2", "rc", "rs 40"), twice)
        self.assertEqual(disk_after("c 2", "rc 2", "c"), twice)
        self.assertEqual(disk_after("c 2", "rc", "set round = 2", "c"), once)
