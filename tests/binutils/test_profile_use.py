"""-fprofile-use, and what the levels make of code that is evidently cold or hot."""
import re

from tests.harness import Case, run_on_sim

MAIN = """\
#include <stdio.h>
unsigned mix(unsigned n), rare(unsigned n);
volatile unsigned rounds = 300, never;

int main(void)
{
    unsigned sum = 0;

    for (unsigned i = 0; i < rounds; i++) {
        sum += mix(i);

        if (never)
            sum += rare(i);
    }
    printf("%u\\n", sum);
    return 0;
}
"""

WORK = """\
unsigned char table[64], spare[64];

__attribute__((noinline)) unsigned mix(unsigned n)
{
    table[n & 63] += n;

    return n / 10 + table[n & 63];
}

__attribute__((noinline)) unsigned rare(unsigned n)
{
    for (int i = 0; i < 64; i++)
        spare[i] ^= n;

    for (int i = 0; i < 64; i++)
        spare[i] += table[i];

    return n / 7 + n / 11 + n / 13 + n / 19 + n / table[0] + spare[n & 63];
}
"""

ANSWER = f"{sum(n // 10 + sum(range(n, -1, -64)) % 256 for n in range(300)) % 65536}\n"
SOURCES = ("main.c", "work.c")
USE = "-fprofile-use=run.prof"


class ProfileCase(Case):
    def setUp(self):
        super().setUp()
        self.write("main.c", MAIN)
        self.write("work.c", WORK)
        self.profile = self.take_profile("-O2")

    def take_profile(self, level):
        self.cc("--target=sim", level, *SOURCES, "-o", "first.elf")
        self.emu("--callgrind", "run.prof", "first.elf")
        return (self.folder / "run.prof").read_text()

    def build(self, *words, **options):
        """The program, which has to be right, and the messages."""
        program = self.folder / "out.s19"
        done = self.cc("--target=sim", "--verify-ir", *words, "-o", program, **options)
        self.assertEqual(run_on_sim(program).stdout, ANSWER)
        return program.read_text(), done.stderr

    def cycles_and_size(self, *flags):
        program, messages = self.build(*flags, *SOURCES)
        self.assertEqual(messages, "")
        cycles = re.search(r"cycles=(\d+)", self.emu("--dump=0:1", "out.s19").stdout)
        return int(cycles[1]), len(program)


class FreshProfiles(ProfileCase):
    def test_fast_and_small_from_either_level(self):
        (fast, large), (slow, small) = self.cycles_and_size("-O2"), self.cycles_and_size("-Os")
        self.assertGreater(slow, fast * 1.2)
        for level in ("-O2", "-Os"):
            with self.subTest(level):
                self.take_profile(level)
                cycles, size = self.cycles_and_size(level, USE)
                self.assertLess(cycles, fast * 1.05)
                self.assertLess(size, large - (large - small) / 4)

    def test_the_option_may_be_on_the_compiles_the_link_or_both(self):
        wanted = self.build(USE, *SOURCES)
        self.assertNotEqual(wanted, self.build(*SOURCES))
        for compiling, linking in ((USE, "-O2"), ("-O2", USE), (USE, USE)):
            with self.subTest(compiling=compiling, linking=linking):
                self.assertEqual(self.cc("--target=sim", "-c", compiling, *SOURCES).stderr, "")
                self.assertEqual(self.build(linking, "main.o", "work.o"), wanted)

    def test_files_that_are_compiled_alone(self):
        program, messages = self.build(USE, "-fno-lto", *SOURCES)
        self.assertEqual(messages, "")
        self.assertLess(len(program), len(self.build("-fno-lto", *SOURCES)[0]))

    def test_forms_of_the_file_that_mean_the_same(self):
        wanted, text = self.build(USE, *SOURCES), self.profile
        for name, form in {"CRLF": text.replace("\n", "\r\n"), "mark": "\ufeff" + text,
                           "blanks": text.replace("\n", " \t\n\n"), "no end": text.rstrip(),
                           "twice": text + text,
                           "moved": text.replace(str(self.folder), "/other place")}.items():
            with self.subTest(name):
                self.write("run.prof", form)
                self.assertEqual(self.build(USE, *SOURCES), wanted)

    def test_sources_of_one_name_in_two_folders(self):
        self.write("a/part.c", MAIN)
        self.write("b/part.c", WORK)
        wanted = self.build(USE, *SOURCES)
        self.write("run.prof",
                   self.profile.replace("main.c", "a/part.c").replace("work.c", "b/part.c"))
        self.assertEqual(self.build(USE, "a/part.c", "b/part.c"), wanted)

    def test_assembly_in_a_source_does_not_look_like_an_edit(self):
        block = 'asm("nop\\n"\n"nop\\n"\n"nop");\n'
        self.write("work.c", WORK.replace("return n / 10", block + "return n / 10"))
        self.take_profile("-O2")
        self.assertEqual(self.build(USE, *SOURCES)[1], "")

    def test_library_code_that_never_ran_is_no_cause_for_a_warning(self):
        self.write("work.c", "#include <ctype.h>\n" + WORK.replace("n / 19", "toupper(n)"))
        self.take_profile("-O2")
        self.assertEqual(self.build(USE, *SOURCES)[1], "")

    def test_a_hot_expression_is_inlined_though_its_calls_left_no_trace(self):
        self.write("work.c", "static unsigned twice(unsigned n) { return n << 1 ^ (n >> 7) * 27; }"
                   + WORK.replace("n / 10", "n / 10 + 0 * twice(twice(twice(twice(n))))"))
        self.take_profile("-O2")
        self.assertNotIn("_twice", self.cc("--target=sim", USE, *SOURCES, "--save-asm=-").stdout)


class UnfitProfiles(ProfileCase):
    def warning(self, *words):
        program, messages = self.build(*words)
        self.assertEqual(messages.count("warning"), 1, messages)
        self.assertEqual(self.build("-w", *words), (program, ""))
        return program, messages

    def test_an_edited_source(self):
        self.write("work.c", "\n" + WORK)
        self.assertRegex(self.warning(USE, *SOURCES)[1], "stale.*'work.c'.*line")

    def test_another_programs(self):
        self.write("run.prof", self.profile.replace("main.c", "x.c").replace("work.c", "y.c"))
        program, message = self.warning(USE, *SOURCES)
        self.assertIn("is not used", message)
        self.assertEqual(program, self.build(*SOURCES)[0])

    def test_a_source_that_never_ran(self):
        self.write("run.prof", self.profile.replace("work.c", "y.c"))
        self.assertIn("no cycles for 'work.c'", self.warning(USE, *SOURCES)[1])

    def test_one_that_ends_early(self):
        self.write("run.prof", self.profile[:self.profile.rindex("\nfl=/")])
        self.assertIn("partial", self.build(USE, *SOURCES)[1])

    def test_objects_with_different_ones(self):
        self.cc("--target=sim", "-c", USE, "main.c")
        self.take_profile("-Os")
        self.cc("--target=sim", "-c", USE, "work.c")
        self.assertIn("'work.o' was compiled with another", self.warning("main.o", "work.o")[1])

    def test_damage_is_an_error_with_its_place(self):
        start = "events: Cycles\nfl=main.c\nfn=main\n"
        for text, place, cause in (
                ("int x;\n", "1:1", "events: Cycles"), ("events: Ir\n", "1:9", "events: Cycles"),
                ("events: Cycles\n0x400 9 3\n", "2:1", "'fl='"),
                (start + "0x400 9\n", "4:8", "cycles"), (start + "0x400 9 -3\n", "4:9", "cycles"),
                (start + "0x1000000 9 3\n", "4:1", "address"),
                (start + "0x400 99999999999 3\n", "4:7", "line"),
                (start + "0x400 9 3 3\n", "4:11", "end"), (start + "0x4\0\n", "4:1", "zero bytes"),
                (start + "calls=1 0x400 9\n", "4:7", "'cfn='"),
                (start + "cfn=f\ncalls=1 0x400 9\nfn=g\n", "6:1", "the call above")):
            with self.subTest(text):
                self.write("run.prof", text)
                done = self.cc(USE, *SOURCES, "-o", "bad.s19", status=1)
                self.assertRegex(done.stderr, f"^run.prof:{place}: error: expected .*{cause}")
                self.assertFalse((self.folder / "bad.s19").exists())

    def test_mistakes_in_the_command(self):
        self.assertIn("none.prof", self.cc("-fprofile-use=none.prof", *SOURCES, status=1).stderr)
        self.assertIn("=FILE", self.cc("-fprofile-use", *SOURCES, status=2).stderr)
        self.assertIn("run.prof", self.cc(USE, *SOURCES, "--map=run.prof", status=1).stderr)
        self.assertEqual((self.folder / "run.prof").read_text(), self.profile)
        self.write("run.prof", "")
        self.assertRegex(self.cc(USE, *SOURCES, status=1).stderr, "^run.prof.* error: expected")


class EvidentHeat(Case):
    def calls_division(self, body):
        """A division by a constant is a call only where it is cold."""
        self.write("a.c", "#include <stdlib.h>\nvolatile unsigned n;\n"
                   "__attribute__((noinline)) static void tenth(void) { n = n / 10; }\n"
                   f"int main(void) {{ {body} return 0; }}\n")
        return "udivmod" in self.cc("--target=sim", "a.c", "--save-asm=-").stdout

    def test_what_runs_once_is_cold(self):
        self.assertTrue(self.calls_division("tenth(); while (n);"))

    def test_the_way_to_an_exit_is_cold(self):
        self.assertTrue(self.calls_division("while (n) if (n == 9) { tenth(); exit(1); }"))

    def test_what_may_be_repeated_is_not(self):
        for body in ("while (n) tenth();", "void (*volatile f)(void) = tenth; f();",
                     "if (n) goto in; top: tenth(); in: if (n > 1) goto top;"):
            with self.subTest(body):
                self.assertFalse(self.calls_division(body))
