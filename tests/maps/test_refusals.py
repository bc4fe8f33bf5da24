"""tmx2gph on maps that it cannot take: one message, which has the cause and the place."""
import base64
import os
import zlib

from tests.maps.tiled import (MapCase, animation, layer, noise, properties, sheet, tag, tileset,
                              tmx)

CSV = ("--image=tiles.png", "--tile=8x8")


def small(*children, tiles=(), **attributes):
    return tmx(2, 1, tileset(*tiles, firstgid=1), layer([[1, 2]]), *children, **attributes)


def objects(*children):
    return small(tag("objectgroup", *children))


def data(text, **attributes):
    return small(tag("layer", tag("data", text, **attributes)))


def compressed(stream):
    return data(base64.b64encode(stream).decode(), encoding="base64", compression="zlib")


class Refusals(MapCase):
    def check(self, *cases):
        """Each is a map, what is on the line that is blamed, and words of the message."""
        for text, blamed, words in cases:
            with self.subTest(words):
                line = text[:text.rindex(blamed)].count("\n") + 1
                self.assertRegex(self.refusal(text), rf"^map.tmx:{line}:.*{words}")

    def test_unsupported_features(self):
        self.check(
            *((small(orientation=kind), "<map", f"{kind} maps")
              for kind in ("isometric", "staggered", "hexagonal")),
            (small(infinite=1), "<map", "infinite maps"),
            ('{"width": 2}', "{", "JSON"),
            (data("KLUv", encoding="base64", compression="zstd"), "<data", "zstd compression"),
            (small(tag("imagelayer")), "<imagelayer", "image layers"),
            (small(tag("group", parallaxx=0.5)), "<group", "parallax"),
            (small(layer([[1, 1]], tintcolor="#ff0000")), "<layer", "tinted"),
            *((objects(tag("object", tag(shape))), f"<{shape}", f"{shape} objects")
              for shape in ("polygon", "polyline", "ellipse", "text")),
            (objects(tag("object", rotation=45)), "<object", "rotated"),
            (small(tag("properties", tag("property", name="a", type="class"))), "<property",
             "type class"))

    def test_damage(self):
        self.check(
            (small()[:-4], "</m", "bad XML"),
            (tileset(), "<tileset", "expected a <map>"),
            (small(tilewidth="wide"), "<map", "'tilewidth' must be a number"),
            (small(tileheight=0), "<map", "at least 1"),
            (small(backgroundcolor="red"), "<map", "must be a colour"),
            (data("1,\nx7", encoding="csv"), "x7", "number of a tile, not 'x7'"),
            (data("1", encoding="csv"), "<data", "only 1 of the map's 2 cells"),
            (data("1,1,1", encoding="csv"), "<data", "more than"),
            (data("AAAA\n!", encoding="base64"), "!", "expected base64"),
            (compressed(zlib.compress(bytes(8))[:-2]), "<data", "damaged"),
            (small(layer([[1, 5]])), "<layer", "'tiles' has no tile 4"),
            (small(layer([[1]])), "<layer", "not the size of the map"),
            (small(tag("tileset", firstgid=9, source="gone.tsx")), "<tileset", "read 'gone.tsx'"),
            (objects(tag("object", template="gone.tx")), "<object", "read 'gone.tx'"),
            (small().replace("tiles.png", "gone.png"), "<tileset", "read 'gone.png'"))

    def test_a_small_file_cannot_take_long(self):
        os.mkfifo(self.folder / "pipe")
        self.write("other.txt", "1")
        self.check(
            ('<!DOCTYPE map [<!ENTITY a "1"><!ENTITY b "&a;&a;">]>\n' + small(), "<!D", "entities"),
            ('<!DOCTYPE map [<!ENTITY a SYSTEM "other.txt">]>\n' + small(), "<!D", "entities"),
            (compressed(zlib.compress(bytes(10_000_000))), "<data", "more than the map's 2 cells"),
            (small("<group>" * 999), "<group", "nested 64 deep"),
            (small(tag("tileset", firstgid=9, source="pipe")), "<tileset", "not an ordinary file"))

    def test_what_does_not_fit(self):
        self.check(
            (tmx(1, 256), "<map", "256 rows"),
            (tmx(999999, 255), "<map", "999999x255 cells"),
            (tmx(2001, 1), "<map", "16008 pixels wide"),
            (tmx(217, 151), "<map", "level takes 32784 bytes"),
            (tmx(1, 1, tilewidth=12), "<map", "12x8.*4, 8 or 16 pixels wide"),
            (small(properties(a=32768)), "<property", "'a' is 32768, which does not fit"),
            (small(properties(a=0.5)), "<property", "'a' is 0.5"),
            (small(properties(a="x" * 243)), "<map", "take 246 bytes"),
            (objects(tag("object", x=40000)), "<object", "does not fit"),
            (objects(*(tag("object", type=n) for n in range(255))), "<object", "255 types"),
            (small(tiles=[tag("tile", properties(**dict.fromkeys("abcdefg", True)), id=0)]),
             "<property", "7 flags"),
            (small(tiles=[tag("tile", properties(solid="yes"), id=0)]), "<property",
             "true or false"),
            (small(tiles=[tag("tile", animation((0, 17), (1, 9000)), id=0)]), "<tile ",
             "255 frames"))

    def test_too_many_tiles(self):
        self.write("tiles.png", sheet([noise(number) for number in range(258)]))
        self.assertEqual(self.convert(tmx(256, 1, tileset(firstgid=1), layer([range(1, 257)])))
                         .numbers["TILE_COUNT"], 256)
        self.assertRegex(self.refusal(tmx(258, 1, tileset(firstgid=1), layer([range(1, 259)]))),
                         "^map.tmx: column 256, row 0 .*258 different tiles")
        tiles = (tag("tile", animation((n, 100), (n + 1, 100)), id=n) for n in range(17))
        self.assertIn("17 different animations",
                      self.refusal(tmx(17, 1, tileset(*tiles, firstgid=1), layer([range(1, 18)]))))

    def test_names_that_clash(self):
        self.check(
            (objects(tag("object", type="big bat"), tag("object", type="big-bat")), "<object",
             "'big bat' and the type 'big-bat' would both be OUT_TYPE_BIG_BAT"),
            (small(tiles=[tag("tile", properties(name="count"), id=0)]), "<tile ",
             "OUT_TILE_COUNT"),
            (small(tiles=[tag("tile", properties(name="a"), id=n) for n in (0, 1)]), "<tile ",
             "also named 'a'"),
            (objects(tag("object", properties(a=1)), tag("object", properties(a="1"))), "<property",
             "type string here, but int"))
        self.write("Map.xml", small())
        self.assertIn("both be OUT_LEVEL_MAP", self.refusal(small(), "Map.xml"))

    def test_colours(self):
        self.assertRegex(self.refusal(small(), "--css"),
                         r"^map.tmx: column 0, row 0 \(tile 0 of 'tiles'\).*x=0, y=0")
        self.assertIn("4 of a CoCo 3's colours",
                      self.refusal(small(), "--mode=320_2", "--tile=16x8"))

    def test_csv(self):
        for text, words in (("0,1\n2,x\n", ":2:3: .*not 'x'"), ("0,1\n\n2\n", ":3: .*1 cell,"),
                            ("0,4\n", ":1:3: .*no tile 4"), ("0,1\n,\n", ":2: .*blank"),
                            ("0;1,5\n", ":1:3: .*not '1,5'"), ("-2\n", ":1:1: .*not '-2'"),
                            ("\n", ": .*no cells"), ("0\n" * 256, ": .*256 rows")):
            self.assertRegex(self.refusal(text, *CSV, name="map.csv"), f"^map.csv{words}")

    def test_options(self):
        self.write("odd.png", sheet([noise(0, 9, 8)], columns=1))
        for flag, status, words in (
                ("--image=odd.png", 1, "2 tiles across"), ("--depend=tiles.png", 1, "inputs"),
                ("--depend=no/a.d", 1, "cannot write"), ("--tile=8", 2, "such as"),
                ("--packed=all", 2, "'all'"), ("--name=9", 2, "a letter"), ("a.csv", 2, "needs"),
                ("--palette=tiles.png", 2, "CoCo 3"), ("--name=much_too_long", 1, "on a disk"),
                ("--depend=out.h", 1, "two outputs"), ("--depend=./out.h", 1, "two outputs")):
            self.assertIn(words, self.refusal(small(), "--binary", flag, status=status))
        two = small(tileset(firstgid=5, name="more"), layer([[5, 0]]))
        self.assertIn("'tiles', 'more'", self.refusal(two, "--image=tiles.png"))
