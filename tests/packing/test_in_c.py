"""STORED_PACKED, #embed's cc6809::packed, and the macros that go with them."""
from tests.harness import LEVELS, Case
from tests.packing.streams import packed

# Each constant is there twice, and the packed one must unpack to the other.
TWINS = r"""
#include <string.h>
#include <unpack.h>

struct thing { char name[6]; unsigned a : 3, b : 9; long big; float real; char *place; };
struct list { int count; int items[]; };

#define TWINS(type, name, bounds, ...) \
    static const type name bounds = __VA_ARGS__; \
    static const type name##_packed bounds STORED_PACKED = __VA_ARGS__; \
    _Static_assert(UNPACKED_SIZE(name##_packed) >= sizeof name, "")
#define DIFFERS(name, size) \
    (unpack(room, STREAM_OF(name##_packed)) != room + (size) || \
     UNPACKED_SIZE(name##_packed) != (size) || memcmp(room, &name, size))

TWINS(char, text, [], "to be or not to be");
TWINS(int, grid, [20][30], {[1] = {1, -2, 3}, [7][3 ... 20] = 0x1234, [1][1] = 5});
TWINS(char, zeros, [1000], {0});
TWINS(struct thing, things, [], {{"one", 5, 300, -70000, 1.5, (char *)0x400}, [3].b = 1});
TWINS(struct list, list, , {3, {7, 8, 9}});
static const void *const table[] = {STREAM_OF(zeros_packed), STREAM_OF(text_packed)};
static char room[UNPACKED_SIZE(grid_packed)];

int main(void)
{
    TWINS(long, local, [4], {1, 1, 1, 1});
    return DIFFERS(text, sizeof text) || DIFFERS(grid, 1200) || DIFFERS(zeros, 1000) ||
           DIFFERS(things, sizeof things) || DIFFERS(list, 8) || DIFFERS(local, 16) ||
           table[1] != STREAM_OF(text_packed);
}
"""

MAP = "static const char map[8] STORED_PACKED = {1};\n"
ONLY_BY_MACROS = "'map' is stored packed, and can be used only as STREAM_OF"
REFUSED = {
    MAP + "int f(void) { return map[0]; }": ONLY_BY_MACROS,
    MAP + "char room[sizeof map];": ONLY_BY_MACROS,
    MAP + "const void *p = &map;": ONLY_BY_MACROS,
    MAP + "typeof(map) room;": ONLY_BY_MACROS,
    MAP + "int f(void) { extern const unsigned char map[]; return *map; }": ONLY_BY_MACROS,
    "static const char map[8] STORED_PACKED = {sizeof map};": ONLY_BY_MACROS,
    "static const char map[8]; int f(void) { return map[0]; }\n" + MAP: "already been used",
    "const char map[8] STORED_PACKED = {1};": "it is not static",
    "static char map[8] STORED_PACKED = {1};": "must be const",
    "static const volatile char map[8] STORED_PACKED = {1};": "not volatile",
    "static const char map[8] STORED_PACKED;": "no initializer",
    'static const char *const names[] STORED_PACKED = {"a"};': "holds an address",
    "int n; static const unsigned at[] STORED_PACKED = {(unsigned)&n};": "holds an address",
    "void f(void) { const char map[8] STORED_PACKED = {1}; }": "automatic variable cannot be",
    "struct s { char map[8] STORED_PACKED; };": "a member cannot be stored packed",
    "typedef const char Map[8] STORED_PACKED;": "a type cannot be stored packed",
    "STORED_PACKED static void f(void) { }": "it is no variable",
    "static const char map[8] = {1}; int n = UNPACKED_SIZE(map);": "no packed constant",
    "extern const char map[]; const void *p = STREAM_OF(map);": "no packed constant",
    "int n = UNPACKED_SIZE(nothing);": "no packed constant",
    "static const char map[8] STORED_PACKED = {UNPACKED_SIZE(map)};": "no packed constant",
    '#embed "main.c" cc6809::squashed': "or cc6809::packed",
}


class Constants(Case):
    def test_they_unpack_to_what_they_would_have_been(self):
        for level in LEVELS:
            self.simulate(TWINS, level, "-g", "-Wall", "-Werror")

    def test_they_take_little_room_and_the_map_says_so(self):
        self.write("main.c", TWINS)
        self.cc("-c", "main.c")
        report = self.cc("--map", "main.o", "-o", "main.elf").stdout
        self.assertRegex(report, r" \d\d +\.rodata +\S*grid_packed .*\(packed from 1200\)")

    def test_in_cmocs_language(self):
        self.simulate("#include <unpack.h>\n" + MAP + """char room[UNPACKED_SIZE(map)];
            int main() { unpack(room, STREAM_OF(map)); return room[0] != 1 || room[7]; }""",
                      "-std=cmoc")
        self.write("bad.c", "#include <unpack.h>\nint n = 1;\n" + MAP.replace("1", "n"))
        self.assertIn("no constant", self.cc("-std=cmoc", "-c", "bad.c", status=1).stderr)

    def test_none_can_be_taken_for_plain(self):
        for source, message in REFUSED.items():
            with self.subTest(source):
                self.write("main.c", f"#include <unpack.h>\n{source}\n")
                errors = self.cc("-c", "main.c", status=1).stderr
                self.assertRegex(errors, rf"main.c:\d+:\d+: error: .*{message}")
                self.assertEqual(errors.count("error:"), 1, errors)


class Embedding(Case):
    TEXT = b"ONE POTATO, TWO POTATO, THREE POTATO, FOUR"

    def embedded(self, contents, parameters):
        self.write("data", contents)
        self.write("list.c", f'#embed "data" {parameters}\n')
        return bytes(map(int, self.cc("-E", "-P", "list.c").stdout.split(",")))

    def test_it_gives_the_stream(self):
        self.assertEqual(self.embedded(self.TEXT, "cc6809::packed"), packed(self.folder, self.TEXT))
        self.assertEqual(self.embedded(b"", "cc6809::packed"), packed(self.folder, b""))
        self.assertEqual(self.embedded(self.TEXT, "limit(22) __cc6809__::__packed__ suffix(,7)"),
                         packed(self.folder, self.TEXT[:22]) + b"\7")

    def test_its_size_declares_the_room(self):
        self.write("data", self.TEXT)
        done = self.simulate("""#include <stdio.h>
            #include <unpack.h>
            static const char text[] = {
            #embed "data" cc6809::packed
            };
            int main(void) {
                char room[UNPACKED_SIZE(text)];
                unpack(room, text);
                fwrite(room, 1, sizeof room, stdout);
                return sizeof text >= sizeof room;
            }""")
        self.assertEqual(done.stdout, self.TEXT.decode())
