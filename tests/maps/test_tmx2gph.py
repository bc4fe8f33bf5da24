"""What tmx2gph makes of good maps. tests/referee/test_maps.py checks its drawing against Tiled."""
import os

from tests.games import png
from tests.maps.tiled import (ACROSS, CG6, CLEAR, DIAGONAL, DOWN, ENCODINGS, MapCase, Place,
                              animation, encoded_layer, layer, noise, properties, sheet, tag,
                              tileset, tmx)

GREEN, YELLOW, BLUE, RED = CG6


def plain(colour):
    return [[colour] * 8] * 8


def one_row(cells, *children, tiles=(), **attributes):
    return tmx(len(cells), 1, tileset(*tiles, firstgid=1), layer([cells]), *children, **attributes)


def word(number):
    return number.to_bytes(2, "big", signed=True)


class Tiles(MapCase):
    def drawn(self, made):
        return [made.tiles.art(cell) for cell in made.cells[0]]

    def flags(self, made):
        return [made.tiles.flags[cell] for cell in made.cells[0]]

    def test_every_encoding(self):
        art = self.art[1]
        for encoding in ENCODINGS:
            cells = encoded_layer([[4, 0, 2 | ACROSS, 2 | DOWN, 2 | DIAGONAL]], encoding)
            self.assertEqual(self.drawn(self.convert(tmx(5, 1, tileset(firstgid=1), cells))),
                             [self.art[3], plain(GREEN), [row[::-1] for row in art], art[::-1],
                              list(map(list, zip(*art)))])

    def test_a_file_as_other_programs_save_it(self):
        text = one_row([1, 2, 3])
        expected = self.convert(text).files
        for variant in ("\ufeff" + text.replace("\n", "\r\n"), text.replace('"', "'"),
                        '<!DOCTYPE map SYSTEM "map.dtd"><!-- a note -->' + text):
            self.assertEqual(self.convert(variant).files, expected)

    def test_equal_tiles_merge_unless_flags_or_names_differ(self):
        self.write("tiles.png", sheet([plain(RED)] * 4))
        made = self.convert(one_row([3, 3, 3, 1, 2, 1 | ACROSS, 4], tiles=[
            tag("tile", properties(solid=True), id=2),
            tag("tile", properties(name="Trap 1"), id=3)]))
        self.assertEqual(made.cells, [[1, 1, 1, 0, 0, 0, 2]])
        self.assertEqual((made.numbers["TILE_COUNT"], made.numbers["TILE_TRAP_1"]), (3, 2))

    def test_tile_0_is_the_commonest_of_one_colour(self):
        self.write("tiles.png", sheet([noise(0), plain(RED), plain(BLUE), noise(1)]))
        self.assertEqual(self.convert(one_row([1, 1, 1, 2, 3, 3])).tiles.art(0), plain(BLUE))

    def test_a_named_tile_is_kept(self):
        made = self.convert(one_row([1], tiles=[tag("tile", properties(name="door"), id=2)]))
        self.assertEqual(made.tiles.art(made.numbers["TILE_DOOR"]), self.art[2])

    def test_flags(self):
        tiles = [tag("tile", properties(Solid=1, wet=False), id=0),
                 tag("tile", id=1, type="platform"),
                 tag("tile", properties(wet="true", deadly=True), id=2)]
        marks = tag("group", properties(icy=True), layer([[0, 0, 0, 3, 0]]), visible=0)
        made = self.convert(one_row([1, 2, 3, 4, 1], marks, layer([[0, 0, 0, 0, 2]], offsetx=-1),
                                    tiles=tiles))
        self.assertEqual([made.numbers[f"FLAG_{name}"] for name in ("DEADLY", "ICY", "WET")],
                         [4, 8, 16])
        self.assertEqual(self.flags(made), [1, 2, 20, 8, 3])

    def test_backgrounds_and_opacity(self):
        self.write("tiles.png", sheet([plain(CLEAR), plain((255, 255, 255, 255))]))
        text = one_row([1, 0], backgroundcolor="#0000ff")
        self.assertEqual(self.drawn(self.convert(text)), [plain(BLUE)] * 2)
        text = one_row([0], layer([[2]], opacity=0.33), backgroundcolor="#0000ff")
        tiles = self.convert(text, "--mode=320_16").tiles
        self.assertEqual(tiles.art(0, tiles.gime_colours()), plain((85, 85, 255, 255)))

    def test_palettes(self):
        self.write("tiles.png", sheet([plain(RED), plain(BLUE)]))
        self.write("colours.png", png.encode([[BLUE, GREEN, RED]]))
        for flag, first in (("--quiet", [36, 9, 0]), ("--transparent=0000FF", [0, 36, 0]),
                            ("--palette=colours.png", [9, 18, 36])):
            made = self.convert(one_row([1, 2]), "--mode=320_16", flag)
            self.assertEqual(list(made.tiles.palette[:3]), first)
            self.assertEqual(made.tiles.art(made.cells[0][0], made.tiles.gime_colours()),
                             plain(RED))

    def test_animations_come_last_with_pictures_of_their_own(self):
        made = self.convert(one_row([1, 2, 4, 3], tiles=[
            tag("tile", properties(solid=True), animation((0, 100), (1, 300)), id=0),
            tag("tile", animation((2, 5000), (3, 5000)), id=3),
            tag("tile", animation((1, 50), (1, 50)), id=2)]))
        self.assertEqual(made.cells, [[1, 0, 5, 0]])
        self.assertEqual(made.tiles.animations, [(1, 4, 6), (5, 4, 150)])
        self.assertEqual([made.tiles.art(number) for number in range(9)],
                         [self.art[number] for number in (1, 0, 1, 1, 1, 2, 2, 3, 3)])
        self.assertEqual(list(made.tiles.flags), [0, 1, 1, 1, 1, 0, 0, 0, 0])

    def test_animations_in_one_cell_run_until_they_are_in_step(self):
        self.write("tiles.png", sheet([plain(RED), plain(BLUE), plain(YELLOW), plain(CLEAR)]))
        tiles = [tag("tile", animation((0, 100), (1, 100)), id=0),
                 tag("tile", animation((2, 100), (3, 200)), id=2)]
        made = self.convert(one_row([1, 1], layer([[3, 2]]), tiles=tiles))
        self.assertEqual((made.cells, made.tiles.animations), ([[1, 0]], [(1, 6, 6)]))
        self.assertEqual([made.tiles.art(number)[0][0] for number in range(7)],
                         [BLUE, YELLOW, BLUE, RED, YELLOW, RED, BLUE])

    def test_another_picture_of_another_size(self):
        tall = [noise(number, 4, 16) for number in range(4)]
        self.write("tall.png", sheet(tall))
        text = one_row([4, 2], tag("objectgroup", tag("object", x=8, y=2, width=4, height=3)))
        for flag in ("--image=tall.png", "--image=tiles=tall.png"):
            made = self.convert(text, flag)
            self.assertEqual(self.drawn(made), [tall[3], tall[1]])
            self.assertEqual([place.box for place in made.places], [(0, 0, 8, 16), (4, 4, 2, 6)])
        self.assertEqual(self.drawn(self.convert(text, "--tile=4x16"))[0],
                         [row[::2] for row in self.art[3] for _ in range(2)])

    def test_maps_share_a_tile_set_or_only_their_numbers(self):
        self.write("two.tmx", one_row(
            [3, 2], tag("objectgroup", tag("object", properties(age=1), type="ant")),
            tiles=[tag("tile", properties(acid=True), id=2)]))
        text = one_row([1, 2], tag("objectgroup", tag("object", properties(size=1), type="bat")),
                       tiles=[tag("tile", properties(wet=True), id=0)])
        both, alone = self.convert(text, "two.tmx"), self.convert(text, "--with=two.tmx")
        self.assertEqual(both.levels[0].cells[0][1], both.levels[1].cells[0][1])
        for made, count in ((both, 3), (alone, 2)):
            numbers = [made.numbers[name] for name in ("TILE_COUNT", "FLAG_WET", "TYPE_BAT")]
            self.assertEqual(numbers, [count, 8, 2])
            self.assertEqual(made.places[1].values, {2: word(1)})

    def test_csv_as_people_save_it(self):
        expected = self.convert(tmx(3, 2, tileset(firstgid=1), layer([[1, 0, 4], [2, 3, 1]]))).files
        for text in ("0,-1,3\n1,2,0\n", "\ufeff0;;3\r\n\r\n1;2;0", '"0","","3"\r"1","2","0"\r',
                     "0\t\t3\t\n1\t2\t0\t\n\n", " 0  -1  3 \n 1   2  0\n", "0, -1, 3,\n1, 2, 0\n",
                     "sep=|\n0.0|-1.0|3.00E+00\n1|2|0\n"):
            made = self.convert(text, "--image=tiles.png", "--tile=8x8", name="map.CSV")
            self.assertEqual(made.files, expected, text)


class Places(MapCase):
    def test_shapes_and_types(self):
        made = self.convert(one_row([1], tag("group", tag(
            "objectgroup", tag("object", x=1, y=2.6, width=10, height=20, type="a", name="z"),
            tag("object", tag("point"), x=-9, y=7, class_="b"), tag("object", name="c"),
            tag("object", tag("polygon"), visible=0), tag("object", gid=1, x=16, y=24),
            name="d", offsetx=1), offsety=100),
            tag("objectgroup", tag("object", type="hidden"), visible=0)))
        self.assertEqual([(place.type, place.box) for place in made.places],
                         [(255, (0, 0, 8, 8)), (1, (2, 103, 10, 20)), (2, (-8, 107, 0, 0)),
                          (3, (1, 100, 0, 0)), (4, (17, 116, 8, 8))])
        self.assertEqual([made.numbers[f"TYPE_{name}"] for name in "ABCD"], [1, 2, 3, 4])

    def test_properties(self):
        others = tag("properties", tag("property", name="e", type="object", value=7),
                     '<property name="f">two\nlines</property>')
        made = self.convert(one_row([1], properties(a=-32768, b=True, c="é", d=3.0), tag(
            "objectgroup", tag("object", others, id=9), tag("object", id=7))))
        self.assertEqual([place.values for place in made.places],
                         [{1: word(-32768), 2: word(1), 3: "é\0".encode(), 4: word(3)},
                          {5: word(2), 6: b"two\nlines\0"}, {}])

    def test_an_object_inherits_from_its_template_and_its_tile(self):
        self.write("sprites.tsx", tileset(tag("tile", properties(a=1, b=2, c=3), id=1, type="bat"),
                                          picture="never-read.png", objectalignment="center"))
        self.write("kinds/bat.tx", tag(
            "template", tag("tileset", firstgid=9, source="../sprites.tsx"),
            tag("object", properties(b=20, c=30), gid=10 | ACROSS, width=4, height=16)))
        made = self.convert(one_row([1], tag("objectgroup", tag(
            "object", properties(c=300), template="kinds/bat.tx", x=10, y=40))))
        self.assertEqual(made.places[1], Place(made.numbers["TYPE_BAT"], (8, 32, 4, 16), {
            1: word(1), 2: word(20), 3: word(300), made.numbers["KEY_FLIP_X"]: word(1)}))


class Output(MapCase):
    def test_make_sees_a_tileset_change(self):
        self.write("my $art#/tiles.tsx", tileset(picture="../tiles.png"))
        self.write("map.tmx", tmx(1, 1, tag("tileset", firstgid=1, source="my $art#/tiles.tsx"),
                                  layer([[1]])))
        self.write("Makefile", "a.h: map.tmx\n\ttmx2gph --mode=cg6 --depend=a.d map.tmx -o $@\n"
                               "-include a.d\n")
        alone = {"MAKEFLAGS": ""}
        self.command("make", env=alone)
        made = (self.folder / "a.h").stat().st_mtime
        for name in ("tiles.png", "my $art#/tiles.tsx"):
            self.command("make", "-q", env=alone)
            os.utime(self.folder / name, (made + 9, made + 9))
            self.command("make", "-q", env=alone, status=1)
            os.utime(self.folder / name, (made - 9, made - 9))

    def test_one_part_in_files(self):
        self.write("map.tmx", one_row([1]))
        (self.folder / "to").mkdir()
        self.command("tmx2gph", "--mode=cg6", "--binary=levels", "map.tmx", "-o", "to/a.h")
        self.assertEqual(sorted(os.listdir(self.folder / "to")), ["MAP.LVL", "a.h"])
        self.assertIn("a_tiles_bytes[]", (self.folder / "to/a.h").read_text())
