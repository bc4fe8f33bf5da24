"""COLORLIB, cwriter and png2gph on the CoCo 3."""
import random
import struct
import wave
from pathlib import Path

from tests.coco3.checks import Coco3Case
from tests.games import png
from tests.harness import ROOT, dumped
from tests.runtime.coco import text_of

HERE = Path(__file__).parent
CLEAR = (0, 0, 0, 0)
COLOURS = [(red, green, blue, 255) for red in range(0, 256, 85) for green in range(0, 256, 85)
           for blue in range(0, 256, 85)]
# Name, width in bits, height, and the form.
ART = (("small", 12, 3, "--compiled"), ("ship", 64, 16, "--compiled=cwriter"), ("odd", 44, 9, ""),
       ("tall", 8, 70, ""), ("long", 200, 2, "--compiled"))


class Games(Coco3Case):
    def run_program(self, source, *options, flags=(), status=0):
        self.cc("-Wall", "-Werror", "-I.", *flags, source, "-o", "p.elf")
        return self.emu("--headless", "--frames=9000", "p.elf", *options, status=status)

    def run_main(self, body, *options, head="", **more):
        self.write("p.c", f"#include <colorlib.h>\n#include <stdio.h>\n{head}\n"
                          f"int main(void) {{ {body} }}")
        return self.run_program("p.c", *options, **more)


class Actors(Games):
    def check(self, width, colours, lines):
        chance, depth = random.Random(width), colours.bit_length() - 1
        for name, bits, height, form in ART:
            self.write(f"{name}.png", png.encode(
                [[chance.choice([*COLOURS[:colours], CLEAR]) for _ in range(bits // depth)]
                 for _ in range(height)]))
            self.command("png2gph", f"--mode={width}_{colours}", *form.split(), f"{name}.png",
                         f"-o{name}.h")
        names = [art[0] for art in ART]
        self.write("art.h", "".join(f'#include "{name}.h"\n' for name in names)
                   + f"static const Object *const objects[] = {{{', '.join(names).upper()}}};\n"
                   + f"#define MODE (MODE_{width}_{colours} | MODE_{lines}_LINES)\n")
        self.assertEqual(self.run_program(HERE / "actors.c").stderr, "passed\n")

    def test_16_colours(self):
        self.check(320, 16, 225)

    def test_4_colours(self):
        self.check(640, 4, 200)

    def test_2_colours(self):
        self.check(640, 2, 225)


class Drawing(Games):
    def test_shapes_blocks_and_controls(self):
        done = self.run_program(HERE / "drawing.c", "--key=CTRL", "--key=F2",
                                "--joy=left,32,32,fire2", "--joy=right,32,32,fire")
        self.assertEqual(done.stderr, "passed\n")

    def test_a_picture_is_shown_as_it_was_painted(self):
        chance = random.Random(1)
        for width, colours in (320, 16), (640, 4), (256, 2), (160, 16):
            palette, rows = chance.sample(COLOURS, colours), []
            for _ in range(48):
                row = [pixel for _ in range(width)
                       for pixel in [chance.choice(palette)] * chance.choice((1, 1, 40))][:width]
                rows += [row] * 4
            self.write("view.png", png.encode(rows))
            self.command("png2gph", f"--mode={width}_{colours}", "--picture", "view.png",
                         "-oview.h")
            self.run_main(f"set_mode(MODE_{width}_{colours}, PAGE_A, 0); set_palette(VIEW_PALETTE);"
                          "draw_picture(0, VIEW); for (;;) wait_fields(1);",
                          "--frames=60", "--screenshot=p.png", head='#include "view.h"')
            left, step = (96, 512 // width) if width == 256 else (32, 640 // width)
            shown = [row[left::step][:width] for row in png.decode(self.folder / "p.png")[50:434:2]]
            self.assertTrue(shown == [[bytes(pixel[:3]) for pixel in row] for row in rows], width)

    def test_a_picture_may_start_at_any_line(self):
        self.write("view.png", png.encode([[COLOURS[y % 16]] * 320 for y in range(120)]))
        self.command("png2gph", "--mode=320_16", "--picture", "view.png", "-oview.h")
        done = self.run_main("""set_mode(MODE_320_16, PAGE_A, 0); draw_picture(45, VIEW);
            for (int y = 0; y < 192; y++)
                for (int x = 0; x < 320; x += 29)
                    if (read_point(x, y) != (y < 45 || y >= 165 ? 0 : (y - 45) % 16))
                        return 1;""", head='#include "view.h"')
        self.assertRegex(done.stdout, r"\Areturned .* A=00 B=00 ")

    def test_128k_has_room_for_one_large_page_or_two_small(self):
        for mode, second, lines in (("320_16 | MODE_225_LINES", 0, ["0"]),
                                    ("320_4 | MODE_200_LINES", "PAGE_B", ["1"]),
                                    ("320_16", "PAGE_B", ["NO BLOCKS FOR THE PAGES"])):
            done = self.run_main(f'set_mode(MODE_{mode}, PAGE_A, {second});'
                                 'printf("%d", blocks_left());', "--dump=400:200",
                                 flags=["--ram=128"], status=None)
            self.assertEqual(text_of(dumped(done.stdout)), lines)

    def test_a_program_must_keep_out_of_the_window(self):
        self.write("p.c", "#include <colorlib.h>\nvolatile char big[31000];\n"
                          "int main(void) { map_block(big[0]); }")
        self.assertIn("overlaps COLORLIB's window", self.cc("p.c", status=1).stderr)
        self.assertRegex(self.cc(ROOT / "examples/shoot3.c", "--map").stdout,
                         r"(?s)A000-.DFFF .*COLORLIB's window.*E000-.FDFF +7680  free, for the s")

    def test_each_monitor_shows_red_and_blue_as_such(self):
        for monitor, artifacts in ("RGB", "off"), ("COMPOSITE", "standard"):
            self.run_main("set_mode(MODE_256_16, PAGE_A, 0); clear_page(COLOR_RED);"
                          f"set_border(MIX(0, 0, 3)); set_monitor(MONITOR_{monitor});"
                          "for (;;) {}", "--frames=30", "--screenshot=p.png",
                          f"--artifacts={artifacts}")
            row = png.decode(self.folder / "p.png")[200]
            for pixel, channel in (row[300], 0), (row[0], 2):
                self.assertEqual([level > 100 for level in pixel], [i == channel for i in range(3)])

    def test_a_tone_keeps_its_pitch(self):
        for options in (), ("--pal",):
            self.run_main("set_mode(MODE_320_4, PAGE_A, 0); wait_fields(1); play_tone(440, 60);"
                          "while (sound_playing()) wait_fields(1);", "--audio=p.wav", *options)
            with wave.open(str(self.folder / "p.wav")) as sound:
                data = sound.readframes(sound.getnframes())
            high = [sample > 0 for sample, in struct.iter_unpack("<h", data) if abs(sample) > 2000]
            self.assertAlmostEqual(sum(a != b for a, b in zip(high, high[1:])) / 2, 440, delta=15)


class Console(Games):
    def test_wide_text_scrolls_and_is_typed_on(self):
        self.write("keys", "60 H\n66\n72 X\n78\n84 LEFT\n90\n96 ENTER\n")
        for columns in 40, 80:
            done = self.run_main(
                f"char line[9]; set_columns({columns});"
                'for (int i = 0; i < 30; i++) printf("%d\\n", i);'
                'set_text_colors(COLOR_RED | TEXT_UNDERLINED, COLOR_BLUE);'
                'printf("a\\tb%*d", 60, 7);'
                'move_cursor(2, 0); printf("[%s]", gets(line));',
                "--input=keys", f"--dump=E00:{48 * columns:X}")
            cells = dumped(done.stdout)
            rows = [cells[start:start + 2 * columns:2].decode().rstrip()
                    for start in range(0, len(cells), 2 * columns)]
            line = f"a       b{7:60}"
            last = [line[start:start + columns].rstrip() for start in range(0, 69, columns)]
            self.assertEqual(rows[-len(last) - 1:], ["29", *last])
            self.assertEqual((rows[0][2:], rows[1][:3], cells[5]), ("H", "[H]", 0x53))

    def test_32_columns_come_back(self):
        def picture(before):
            self.run_main(f'{before} set_columns(32); puts("HELLO"); for (;;) {{}}', "--frames=40",
                          "--screenshot=p.png")
            return png.decode(self.folder / "p.png")
        self.assertEqual(len({pixel for row in picture("") for pixel in row}), 2)
        self.assertTrue(picture("") == picture("set_mode(MODE_320_4 | MODE_225_LINES, PAGE_A, 0);"
                                               "set_columns(80);"))


class Art(Games):
    def test_too_many_colours_are_refused_or_the_most_used_are_chosen(self):
        self.write("a.png", png.encode([[COLOURS[0], COLOURS[1], *[COLOURS[2], COLOURS[63]] * 7]]))
        self.assertIn("has 4 of a CoCo 3's colours, and mode 320_2 shows 2",
                      self.command("png2gph", "--mode=320_2", "a.png", status=1).stderr)
        self.assertIn("a_palette[] = {\n    0x08, 0x3F, 0x00,",
                      self.command("png2gph", "--mode=320_2", "--nearest", "a.png").stdout)

    def test_bad_requests(self):
        self.write("a.png", png.encode([[COLOURS[0], COLOURS[5]]] * 52))
        self.write("b.png", png.encode([[COLOURS[0]]]))
        for options, status, problem in (
                ("--palette=b.png", 1, "x=1, y=0 is #005555"), ("--palette=c.png", 1, "c.png"),
                ("--compiled", 1, "at most 51 lines"), ("--picture --tiles", 2, "neither"),
                ("--palette=a.png --mode=rg6", 2, "a CoCo 3's mode"), ("--css", 2, "no --css"),
                ("--palette=b.png --nearest -ob.png", 1, "the picture itself")):
            command = "png2gph", "--mode=320_16", "a.png", *options.split()
            self.assertIn(problem, self.command(*command, status=status).stderr)


class Shoot(Games):
    def test_it_plays_itself_at_30_frames_a_second_until_break(self):
        self.write("keys", "2400 BREAK\n")
        done = self.run_program(ROOT / "examples/shoot3.c", "--input=keys", "--profile",
                                "--profile-from=150")
        self.assertRegex(done.stdout, r"(?s)\Areturned .* frames at 30 a second, 0 dropped")
