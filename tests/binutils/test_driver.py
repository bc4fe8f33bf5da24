"""The cc6809 command's options, files and rules for make."""
import os
import socket

from tests.binutils.common import SAMPLES, BinutilsCase, lines
from tests.harness import BIN

ABSOLUTE = lines("org $3000 / rts")


class Usage(BinutilsCase):
    def test_help_and_version(self):
        self.assertTrue(self.cc("--help").stdout.startswith("Usage: cc6809"))
        self.assertRegex(self.cc("--version").stdout, r"^cc6809 \d+\.\d+\.\d+\n$")

    def test_bad_usage(self):
        self.write("a.s", ABSOLUTE)
        for words, expected in (("", "no input files"),
                                ("a.s --nope", "unknown option '--nope'"),
                                ("a.s -fnope", "unknown option '-fnope'"),
                                ("a.s -q", "unknown option '-q'"),
                                ("a.s -O9", "the levels are"),
                                ("a.s -o", "'-o' needs an argument"),
                                ("a.s -MF", "'-MF' needs an argument"),
                                ("a.s -o game", "the extension of 'game' names no format"),
                                ("a.s -std=c++11", "unknown standard"),
                                ("a.s --ram=48", "--ram takes 16, 32 or 64"),
                                ("a.s --org=10000", "--org takes a hexadecimal address"),
                                ("a.s --target=vectrex",
                                 "--target takes coco, coco3, dragon or sim"),
                                ("a.s --target=sim -o a.dsk", "is for a CoCo"),
                                ("a.s --ram=64 -o a.ccc", "a cartridge cannot use --ram=64"),
                                ("a.s a.s -c -o a.o", "takes one source file"),
                                ("a.s -c --run", "--run needs a linked program"),
                                ("a.s --disable-pass=nope", "there is no pass 'nope'"),
                                ("a.txt", "-x can name its language")):
            with self.subTest(words):
                self.assertIn(expected, self.refusal(*words.split(), status=2))

    def test_the_options_of_other_makefiles(self):
        self.write("src/a.c", '#include "q.h"\n#include <q.h>\n#include <late.h>\n'
                              "int main(void) { return SECOND + QUOTED + ANGLED + LATE; }")
        self.write("first.h", "#define FIRST 1")
        self.write("inc/second.h", "#if FIRST\n#define SECOND 2\n#endif")
        self.write("quoted/q.h", "#define QUOTED 4")
        self.write("inc/q.h", "#define ANGLED 8")
        self.write("late/late.h", "#define LATE 16")
        self.cc(*"""--target=sim src/a.c -o a.elf -MMD -MF a.d --run -include first.h -Iinc
                -includesecond.h -iquote quoted -idirafter late -m6809 -fno-builtin -fno-common
                -pipe -pedantic-errors -gdwarf-4 -Wl,--gc-sections,-Map,a.map""".split(), status=30)
        self.assertIn("first.h", (self.folder / "a.d").read_text())
        self.assertIn("_main", (self.folder / "a.map").read_text())
        self.assertIn("'no.h' file not found", self.refusal("-include", "no.h", "src/a.c"))
        self.assertRegex(self.cc("-v").stderr, r"^cc6809 \d")
        self.assertIn(" inc\n", self.cc("-v", "-Iinc", "-E", "first.h").stderr)
        self.assertEqual(self.cc("-dumpmachine").stdout, "m6809\n")
        for word in ("-fpic", "-fshort-enums", "-mint8", "-Wl,-Tx.ld", '-includea"b'):
            self.refusal("src/a.c", word, status=2)

    def test_a_failed_build_leaves_no_map(self):
        self.write("a.s", ABSOLUTE)
        self.cc("a.s", "--map=a.map", "-o", "no/a.bin", status=1)
        self.assertFalse((self.folder / "a.map").exists())

    def test_bad_input(self):
        self.write("a.s", ABSOLUTE)
        for words, expected in (("none.c", "cannot read 'none.c'"),
                                ("a.s -lnone", "cannot find libnone.a"),
                                ("a.s --org=4000", "--org cannot move"),
                                ("a.s -o no/a.s19", "cannot write 'no/a.s19'"),
                                ("a.s --map=no/a.map", "cannot write 'no/a.map'")):
            with self.subTest(words):
                self.assertIn(expected, self.refusal(*words.split()))


class Files(BinutilsCase):
    def test_default_names(self):
        self.write("far/A.ASM", ABSOLUTE)
        self.write("b.a69", ABSOLUTE)
        self.cc("-c", "far/A.ASM", "b.a69")
        self.cc("A.o", "-lm")
        self.assertEqual(sorted(os.listdir(self.folder)), ["A.o", "a.s19", "b.a69", "b.o", "far"])

    def test_every_format_runs(self):
        self.write("a.s", lines("section .text / export _main / _main: ldb #7 / stb $400 / bra *"))
        for extension in "s19 srec hex bin cas wav dsk ccc ELF".split():
            done = self.cc("a.s", "-o", f"a.{extension}", "--run", "--", "--headless",
                           "--frames=3", "--dump=400:1")
            self.assertIn("0400: 07", done.stdout, extension)

    def test_run_passes_on_the_status_and_leaves_nothing(self):
        self.write("a.s", lines("section .text / export _main / _main: ldd #42 / rts"))
        self.cc("--target=sim", "a.s", "--run", status=42, env={"TMPDIR": str(self.folder)})
        self.assertEqual(os.listdir(self.folder), ["a.s"])
        self.cc("--target=sim", "a.s", "-o", "a.s19", "--run", status=42)

    def test_an_input_is_never_overwritten(self):
        self.write("a.s", lines("org $3000 / includebin art.bin"))
        self.write("art.bin", "art")
        (self.folder / "link.o").symlink_to("a.s")
        for words in ("-c -o a.s", "-c -o link.o", "-o art.bin", "--listing=./a.s", "-M -MF a.s"):
            self.assertIn("is an input", self.refusal("a.s", *words.split()))
        self.assertEqual((self.folder / "art.bin").read_text(), "art")

    def test_a_failure_leaves_the_old_output(self):
        self.write("a.s19", "old")
        self.refusal(self.write("a.s", " nope\n"))
        self.assertEqual((self.folder / "a.s19").read_text(), "old")

    def test_standard_input_and_output(self):
        self.assertIn("S10430003992", self.cc("-x", "assembler", "-", "-o-", input=ABSOLUTE).stdout)
        self.assertEqual(self.cc("-E", "-DA=1", "-DB", "-UB", "--target=sim", "-",
                                 input="A B __SIM__ __COCO__").stdout.split()[-4:],
                         ["1", "B", "1", "__COCO__"])

    def test_standard_input_may_be_a_socket_as_editors_make_it(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.sendall(b"__LINE__\r\n__LINE__ __FILE__\r\n")
            ours.shutdown(socket.SHUT_WR)
            self.assertEqual(self.cc("-E", "-", stdin=theirs).stdout.split()[-3:],
                             ["1", "2", '"<stdin>"'])

    def test_standard_input_is_read_from_where_it_stands(self):
        with open(self.write("p.c", "taken\nleft\n"), "rb", buffering=0) as source:
            source.readline()
            self.assertEqual(self.cc("-E", "-P", "-", stdin=source).stdout.split(), ["left"])

    def test_the_same_input_gives_the_same_bytes(self):
        for name in ("one.elf", "two.elf"):
            self.cc(SAMPLES / "sections.s", "-o", name)
        self.command("cmp", "one.elf", "two.elf")

    def test_a_link_to_the_command_finds_the_libraries(self):
        (self.folder / "cc").symlink_to(BIN / "cc6809")
        self.command("./cc", "-fsyntax-only", self.write("a.c", "#include <stdio.h>\n"))
        self.assertIn("stdio.h", self.refusal("-fsyntax-only", "-nostdinc", "a.c"))


class Rules(BinutilsCase):
    def test_rules_for_c(self):
        self.write("a.c", '#include <stddef.h>\n#include "b.h"\n')
        self.write("b.h", "")
        self.assertEqual(self.cc("-MM", "a.c").stdout, "a.o: a.c \\\n b.h\n")
        self.assertEqual(self.cc("-MM", "-MP", "-MT", "$(X)", "-MQ$y", "a.c").stdout,
                         "$(X) $$y: a.c \\\n b.h\nb.h:\n")
        self.assertIn("stddef.h", self.cc("-M", "a.c").stdout)

    def test_make_reads_awkward_names(self):
        (self.folder / "out").mkdir()
        for name in ("a b#c$d:e", "f\\ g", "h*[i]?", "100%", "j|k"):
            with self.subTest(name):
                self.check_name(name)

    def check_name(self, name):
        included = self.write(name, " rts\n")
        self.write("a.s", f' include "{name}"\n')
        self.cc("-c", "-MMD", "-MP", "a.s", "-o", "out/a b.o")
        self.write("Makefile", "include out/a\\ b.d\n%.o:\n\t@echo again\n")
        self.command("make", "-q", "out/a b.o", env={"MAKEFLAGS": ""})
        os.utime(included, (2 ** 32, 2 ** 32))
        self.command("make", "-q", "out/a b.o", env={"MAKEFLAGS": ""}, status=1)

    def test_a_name_that_make_would_run_is_refused(self):
        self.write("a;b", "")
        self.write("a.s", ' include "a;b"\n')
        self.assertIn("make cannot name 'a;b'", self.refusal("-c", "-MD", "a.s"))
