"""png2gph's ways to make art smaller, and to store it, against plain objects and painted pixels."""
import re
from pathlib import Path
from random import Random

from tests.games import png
from tests.harness import Case, dumped
from tests.packing import crowd
from tests.packing.crowd import CLEAR, FOUR, random_row
from tests.packing.streams import unpacked

HERE = Path(__file__).parent
BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
BLUE, ORANGE = (0, 0, 255, 255), (255, 128, 0, 255)
PASSED = r"\Areturned .* A=00 B=00 "


def two_frames(random, width, inks):
    """They have a head in common, a line apart; and one has blank lines above its feet."""
    head, first, second = ([random_row(random, width, inks) for _ in range(count)]
                           for count in (4, 10, 1))
    blank = [[CLEAR] * width]
    return head + first + blank + head + blank * 8 + second


class ArtCase(Case):
    def convert(self, name, *flags, source="art.png", **options):
        return self.command("png2gph", *flags, f"--name={name}", source, f"-o{name}.h", **options)

    def run_program(self, source, *flags, options=()):
        self.cc("-Wall", "-Werror", "-I.", *flags, source, "-o", "main.elf")
        output = self.emu("--headless", "--frames=9000", *options, "main.elf", status=None).stdout
        self.assertRegex(output, PASSED)
        return output


class Forms(ArtCase):
    def opening(self, name, flags):
        """The declarations that a sheet needs, and the expression for its first frame."""
        room = f"static char {name}_room[{name}_SIZE];\n"
        if "--binary" not in flags:
            if "--packed" not in flags:
                return "", name
            return room, f"(unpack({name}_room, {name}_PACKED), open_objects({name}_room))"
        room += f'static const char {name}_file[] = {{\n#embed "{name}.bin"\n}};\n'
        read = (f"memcpy({name}_room + {name}_SIZE - {name}_FILE_SIZE, {name}_file,"
                f" sizeof {name}_file)")
        if "--packed" in flags:
            read = f"unpack({name}_room, {read})"
        return room, f"({read}, open_objects({name}_room), open_objects({name}_room))"

    def check(self, mode, width, inks, forms, *target):
        rows = two_frames(Random(mode), width, inks)
        self.write("art.png", png.encode(rows))
        self.write("both.png", png.encode(rows + [row[::-1] for row in rows]))
        common = [f"--mode={mode}", f"--frame={width}x14"]
        self.convert("PLAIN", *common, source="both.png")
        text, body = '#include "PLAIN.h"\n', ""
        for number, flags in enumerate(forms):
            name = f"S{number}"
            self.convert(name, *common, "--mirror", *flags.replace("=FILE", f"={name}.bin").split())
            room, first = self.opening(name, flags)
            step = re.findall(r"--step=(\d)", flags) or ["1"]
            erasing = {"": "KEEPS_MASK", "=wipe": "CLEARS_MORE"}.get(
                "".join(re.findall(r"--compiled(\S*)", flags)), "IS_PLAIN")
            text += f'#include "{name}.h"\n{room}_Static_assert({name}_MIRRORED == 2, "");\n'
            body += f"sheets[{number}] = (Sheet){{{first}, {step[0]}, {erasing}}};\n"
        self.write("sheets.h", f"{text}#define MODE MODE_{mode.upper()}\n"
                               f"static Sheet sheets[{len(forms) + 1}];\n"
                               f"static void open_sheets(void) {{ {body} }}\n")
        self.run_program(HERE / "forms.c", *target)

    def test_four_colours(self):
        self.check("cg6", 18, FOUR, [
            "--packed", "--compiled --compact", "--compiled=world --step=2 --binary=FILE",
            "--compiled=wipe --compact --step=4 --packed --binary=FILE"])

    def test_two_colours(self):
        self.check("rg3", 21, [BLACK, WHITE], ["--compiled --step=4 --packed",
                                               "--compiled=cwriter --compact"], "--target=dragon")

    def test_a_coco_3(self):
        self.check("320_16", 20, FOUR, ["--compiled --compact", "--compiled=world --step=2",
                                        "--compiled=wipe --compact --packed"], "--target=coco3")

    def test_cwriter_shows_compact_actors_as_plain_ones(self):
        pages = set()
        for form in [], ["--compiled=cwriter", "--compact", "--step=2"]:
            crowd.build(self, *form)
            done = self.emu("--headless", "--frames", crowd.FIELDS, "--dump=2800:1800",
                            "program.s19")
            pages.add(dumped(done.stdout))
        self.assertEqual(len(pages), 1)
        self.assertGreater(len(set(pages.pop())), 50)

    def test_the_reported_cycles_of_compact_code_are_those_of_the_calls(self):
        self.write("art.png", png.encode(two_frames(Random(1), 16, FOUR)))
        done = self.convert("art", "--mode=cg6", "--frame=16x14", "--compiled", "--compact")
        self.write("main.c", """#include "art.h"
            int main(void) {
                set_mode(MODE_CG6, PAGE_A, 0);
                for (int i = 0; i < 8; i++) {
                    writeobj(video.page, 32, i / 2, 0, ART_FRAME(i % 2));
                    eraseobj(video.page, 32, i / 2, 0, ART_FRAME(i % 2));
                }
            }""")
        profile = self.run_program("main.c", "-Os", options=["--profile"])
        said = dict(re.findall(r"to (write|erase) (\d+)", done.stderr))
        for call in "write", "erase":
            total = re.findall(rf"(\d+) +[\d.]+% +8 +{call}obj", profile)[0]
            self.assertAlmostEqual(int(said[call]), int(total) / 8 + 8, delta=2)

    def test_mirrored_art_swaps_its_colours(self):
        """The second frame is its own mirror image, so the two cycles have equal routines."""
        rows = [[BLUE] * 2 + [ORANGE] * 4 + [CLEAR] * 2, [WHITE] * 2 + [BLUE] * 6,
                [CLEAR] * 2 + [BLUE] * 4 + [CLEAR] * 2, [ORANGE] * 8]
        self.write("art.png", png.encode(rows))
        common = ["--frame=8x2", "--mirror"]
        self.convert("art", "--mode=artifact", "--compiled=world", *common)
        self.convert("swapped", "--mode=artifact-swapped", *common)
        self.write("main.c", """#include <string.h>
            #include "art.h"
            #include "swapped.h"
            static const Art art[] = {{ART}, {ART_FRAME(ART_MIRRORED)}, {0}};
            int main(void) {
                set_mode(MODE_ARTIFACT, PAGE_A, 0);
                swap_artifacts(art);
                for (int i = 0; i < 16; i++) {
                    writeobj(video.page, 32, 14 * i, 0, ART_FRAME(i / 4));
                    writeobj(video.page, 32, 14 * i, 2, SWAPPED_FRAME(i / 4));
                }
                if (memcmp(video.page, video.page + 64, 64))
                    return 1;
                ((void (*)(int, void *))art_art[3].code.wipe[0])(-1, video.page + 128);
                return video.page[128] != 255 || video.page[160] != 255 || video.page[192];
            }""")
        self.run_program("main.c")


class Pictures(ArtCase):
    def paint(self, width, height):
        random = Random(height)
        numbers = [[(x // 9 + y // 7 + (random.random() < 0.05)) % 4 for x in range(width)]
                   for y in range(height)]
        self.write("art.png", png.encode([[FOUR[number] for number in row] for row in numbers]))
        return bytes(sum(number << 6 - 2 * at for at, number in enumerate(row[x:x + 4]))
                     for row in numbers for x in range(0, width, 4))

    def page_after(self, body, *flags):
        self.write("main.c", '#include "art.h"\n#include <string.h>\n'
                             f"int main(void) {{ set_mode(MODE_CG3, PAGE_B, 0); {body} }}")
        return dumped(self.run_program("main.c", *flags, options=["--dump=2800:E00"]))

    def test_a_whole_screen(self):
        page = self.paint(128, 96)
        self.convert("art", "--mode=cg3", "--picture")
        for target in "coco", "dragon":
            shown = self.page_after("return !draw_picture(0, ART);", f"--target={target}")
            self.assertEqual(shown[:3072], page)
        report = self.cc("--map", "main.c", "-o", "main.elf").stdout
        self.assertRegex(report, r"art_packed .*\(packed from 3074\)")

    def test_a_strip_from_a_file_is_drawn_only_where_it_fits(self):
        strip = self.paint(128, 10)
        self.convert("art", "--mode=cg3", "--picture", "--binary=art.bin")
        shown = self.page_after("""static const char file[ART_SIZE] = {
            #embed "art.bin"
            };
            memset(PAGE_B + 3072, 0, 512);
            set_mode(MODE_CG1, PAGE_B, 0);
            _Bool is_drawn = draw_picture(0, file);
            set_mode(MODE_CG3, PAGE_B, 0);
            return is_drawn || draw_picture(-1, file) || draw_picture(87, file) ||
                   !draw_picture(86, file);""")
        self.assertEqual(shown, bytes(86 * 32) + strip + bytes(512))

    def test_packed_tiles(self):
        page = self.paint(128, 96)
        self.convert("art", "--mode=cg3", "--tiles", "--frame=128x48", "--packed")
        shown = self.page_after("""static char room[ART_SIZE];
            char *end = unpack(room, ART_PACKED);
            draw_tile(0, 0, open_tiles(room), 1);
            draw_tile(0, 48, open_tiles(room), 0);
            return end != room + sizeof room;""")
        self.assertEqual(shown[:3072], page[1536:] + page[:1536])

    def test_a_packed_file_has_room_to_unpack_in_place(self):
        self.paint(128, 96)
        self.convert("plain", "--mode=cg3", "--tiles", "--binary=plain.bin")
        self.convert("art", "--mode=cg3", "--tiles", "--packed", "--binary=art.bin")
        stream = (self.folder / "art.bin").read_bytes()
        plain, margin = unpacked(stream)
        self.assertEqual(plain, (self.folder / "plain.bin").read_bytes())
        self.assertIn(f"ART_SIZE {len(plain) + margin}u\n#define ART_FILE_SIZE {len(stream)}u",
                      (self.folder / "art.h").read_text())

    def test_refusals_write_nothing(self):
        self.paint(127, 97)
        for flags, status, message in (
                ("--mode=cg6 --picture", 1, "must be 128 wide and at most 192 high"),
                ("--mode=artifact --nearest --mirror", 1, "would split the pairs"),
                ("--mode=cg6 --binary=art.png", 1, "is the picture itself"),
                ("--mode=cg6 --binary=nowhere/art.bin", 1, "nowhere/art.bin"),
                ("--binary=art.h", 2, "a file each"), ("--binary=./art.h", 2, "a file each"),
                ("--picture --mirror", 2, "no --frame or --mirror"),
                ("--compact", 2, "need --compiled"),
                ("--compiled --step=3", 2, "1, 2, 4 or 8"),
                ("--compiled --step=8 --mode=cg6", 2, "the pixels of a byte"),
                ("--compiled --compact --mode=artifact", 2, "swap_artifacts")):
            self.assertIn(message, self.convert("art", *flags.split(), status=status).stderr)
            self.assertEqual([path.name for path in self.folder.iterdir()], ["art.png"])
