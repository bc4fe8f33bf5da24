"""tmx2gph against Tiled itself: the files that it saves, and the pictures that it draws."""
import random

from tests.games import png
from tests.maps.tiled import (CG6, CLEAR, ENCODINGS, MapCase, encoded_layer, layer, noise,
                              properties, sheet, tag, tileset, tmx)

KEY = (255, 0, 255, 255)
COLUMNS, ROWS = 9, 7


class AgainstTiled(MapCase):
    def qt(self, *command):
        """Its settings are kept in the scratch folder."""
        folders = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
        self.command(*command, env={"QT_QPA_PLATFORM": "offscreen",
                                    **dict.fromkeys(folders, str(self.folder))})

    def random_map(self, seed):
        """Every way in which a tile can come to lie over a cell, above a floor with no holes."""
        chance = random.Random(seed)
        self.write("art/spaced.png", sheet([noise(i, colours=(*CG6, KEY, KEY)) for i in range(6)],
                                           columns=3, margin=3, spacing=2))
        self.write("art/spaced.tsx", tag(
            "tileset", tag("image", source="spaced.png", trans="ff00ff"), name="spaced",
            tilewidth=8, tileheight=8, margin=3, spacing=2))
        self.write("tall.png", sheet([noise(i, 12, 20, (*CG6, CLEAR)) for i in range(2)]))
        self.write("small.png", sheet([noise(seed, 5, 3)], columns=1))

        def scatter(tiles, share):
            return [[chance.choice(tiles) | chance.randrange(8) << 29
                     if chance.random() < share else 0 for _ in range(COLUMNS)]
                    for _ in range(ROWS)]

        return tmx(
            COLUMNS, ROWS, tileset(firstgid=1), tag("tileset", firstgid=5, source="art/spaced.tsx"),
            tileset(tag("tileoffset", x=-3, y=2), picture="tall.png", firstgid=11, name="tall",
                    tilewidth=12, tileheight=20),
            tag("tileset", tag("tile", tag("image", source="small.png"), id=7), firstgid=13,
                name="collection", tilewidth=5, tileheight=3),
            layer(scatter(range(1, 5), 1)), layer(scatter(range(5, 11), 0.4)),
            layer(scatter([1], 0.5), visible=0),
            tag("group", layer(scatter([2], 0.5)), visible=0),
            tag("group", layer(scatter([6, 11, 12, 20], 0.2), offsetx=2, offsety=1), offsetx=3),
            renderorder=("right-down", "left-up", "right-up", "left-down")[seed % 4])

    def test_the_picture_is_that_of_tmxrasterizer(self):
        for seed in range(4):
            text = self.random_map(seed)
            self.write("map.tmx", text)
            self.qt("tmxrasterizer", "--no-smoothing", "map.tmx", "drawn.png")
            drawn = [[(*pixel, 255) for pixel in row[:8 * COLUMNS]]
                     for row in png.decode(self.folder / "drawn.png")[:8 * ROWS]]
            for mode in ("cg6", "320_16"):
                made = self.convert(text, f"--mode={mode}")
                colours = CG6 if mode == "cg6" else made.tiles.gime_colours()
                ours = [[pixel for cell in row for pixel in made.tiles.art(cell, colours)[y]]
                        for row in made.cells for y in range(8)]
                self.assertTrue(ours == drawn, (seed, mode))

    def test_each_encoding_as_tiled_saves_it(self):
        """Tiled saves every layer in the encoding of the last that it read."""
        text = self.random_map(0)
        expected = self.convert(text).files
        for encoding in ENCODINGS:
            last = encoded_layer([[0] * COLUMNS] * ROWS, encoding)
            self.write("first.tmx", text.replace("</map>", f"{last}</map>"))
            self.qt("tiled", "--export-map", "tmx", "first.tmx", "saved.tmx")
            saved = (self.folder / "saved.tmx").read_text()
            self.assertEqual(saved.count(ENCODINGS[encoding]), 6)
            self.assertEqual(self.convert(saved).files, expected, encoding)

    def test_csv_as_tiled_exports_it(self):
        self.write("tiles.tsx", tileset(tag("tile", properties(name="door"), id=2)))
        rows = [[tile | flips << 29 for flips in range(8)] for tile in range(1, 3)]
        text = tmx(8, 3, tag("tileset", firstgid=1, source="tiles.tsx"),
                   layer([*rows, [0, 3, 4, 0] * 2]))
        expected = self.convert(text).files
        self.qt("tiled", "--export-map", "csv", "map.tmx", "saved.csv")
        saved = (self.folder / "saved.csv").read_text()
        self.assertIn("-1,door,3", saved)
        self.assertEqual(self.convert(saved, "--tileset=tiles.tsx", name="map.csv").files, expected)

    def test_templates_as_tiled_detaches_them(self):
        self.write("tiles.tsx", tileset(tag("tile", properties(a=1, b=2, c=3), id=1, type="bat")))
        self.write("kinds/bat.tx", tag(
            "template", tag("tileset", firstgid=9, source="../tiles.tsx"),
            tag("object", properties(b=20, c=30), gid=10, width=8, height=16)))
        text = tmx(1, 1, tag("tileset", firstgid=1, source="tiles.tsx"), layer([[1]]), tag(
            "objectgroup", tag("object", id=1, template="kinds/bat.tx", x=3, y=40),
            tag("object", properties(c=300), id=2, template="kinds/bat.tx", x=5, y=6, width=4,
                height=2, type="owl")))
        expected = self.convert(text).places
        self.qt("tiled", "--detach-templates", "--resolve-types-and-properties", "--export-map",
                "tmx", "map.tmx", "saved.tmx")
        saved = (self.folder / "saved.tmx").read_text()
        self.assertNotIn("template", saved)
        self.assertEqual(self.convert(saved).places, expected)
