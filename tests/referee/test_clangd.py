"""clangd finds no error in a new project or in our headers, given the flags that cc6809 prints."""
import re

from tests.harness import BUILD, ROOT, Case

LIBRARY = BUILD / "lib" / "cc6809"

USES = """
static const char text[] STORED_PACKED = "text";
static char room[UNPACKED_SIZE(text)];
interrupt void on_irq(void) {}
int sum(int count, ...)
{
    va_list more;
    va_start(more, count);
    assert(count < INT_MAX && offsetof(Actor, x) == 4 && isfinite(INFINITY));
    unpack(room, STREAM_OF(text));
    printf("%d %ld %" PRIu32, getc(stdin), 1L, UINT32_C(1));
    return va_arg(more, int);
}
_Static_assert(sizeof(int) == 2 && sizeof(Actor) == 32 && sizeof(Object) == 8, "");
"""


class Clangd(Case):
    def errors(self, file, folder="."):
        done = self.command("clangd", f"--check={file}", f"--compile-commands-dir={folder}",
                            "--check-lines=1", "--log=error", status=None)
        errors = re.findall(r"^E\[.*?\] (.*)", done.stderr, re.MULTILINE)
        self.assertEqual(bool(errors), bool(done.returncode), done.stderr)
        return errors

    def test_a_new_project_before_its_first_build(self):
        for target in "coco", "coco3":
            self.cc("--new", f"my {target}", f"--target={target}")
            for file in (self.folder / f"my {target}").glob("*.[ch]"):
                self.assertEqual(self.errors(file, file.parent), [], file)
        wrong = self.write("my coco/wrong.c", "#include <colorlib.h>\nint mode = MODE_320_16;\n")
        self.assertRegex(self.errors(wrong, wrong.parent)[0], "MODE_320_16")

    def test_each_header_alone(self):
        for folder, *options in ("include",), ("cmoc/include", "-std=cmoc"):
            self.write("compile_flags.txt", self.cc(*options, "--print-clang-flags").stdout)
            for header in (LIBRARY / folder).glob("*.h"):
                self.assertEqual(self.errors(header), [], header)

    def test_the_headers_in_use_on_each_machine(self):
        names = sorted(path.name for path in (LIBRARY / "include").glob("[a-z]*.h"))
        source = self.write("uses.c", "".join(f"#include <{name}>\n" for name in names) + USES)
        for target, example in ("coco3", "shoot3.c"), ("dragon", "shoot.c"):
            self.cc(f"--target={target}", "-fsyntax-only", source)
            flags = self.cc(f"--target={target}", "--print-clang-flags").stdout
            self.write("compile_flags.txt", flags)
            self.assertEqual(self.errors(source) + self.errors(ROOT / "examples" / example), [])
            self.command("clang", *flags.splitlines(), "-Werror", "-fsyntax-only", source)
