"""Writes Tiled's files, and reads what tmx2gph makes of them as world.h describes it."""
import base64
import gzip
import random
import re
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import quoteattr

from tests.games import png
from tests.harness import Case

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
CLEAR = (0, 0, 0, 0)
CG6 = ((0, 255, 0, 255), (255, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 255))
ENCODINGS = {"xml": "<data>", "csv": '<data encoding="csv">', "base64": '<data encoding="base64">',
             "zlib": '<data encoding="base64" compression="zlib">',
             "gzip": '<data encoding="base64" compression="gzip">'}

Art = list[list[png.Pixel]]


def tag(kind: str, /, *children: str, **attributes: object) -> str:
    """An element, each child on a line of its own. `class_` stands for `class`."""
    listed = "".join(f" {key.rstrip('_')}={quoteattr(str(value))}"
                     for key, value in attributes.items())
    return f"<{kind}{listed}>\n{''.join(children)}</{kind}>\n"


def properties(**values: object) -> str:
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return tag("properties", *(
        tag("property", name=name, type=kinds[type(value)],
            value=str(value).lower() if isinstance(value, bool) else value)
        for name, value in values.items()))


def animation(*frames: tuple[int, int]) -> str:
    return tag("animation", *(tag("frame", tileid=tile, duration=time) for tile, time in frames))


def layer(rows: Sequence[Sequence[int]], *children: str, **attributes: object) -> str:
    numbers = ",\n".join(",".join(map(str, row)) for row in rows)
    attributes = {"width": len(rows[0]), "height": len(rows), **attributes}
    return tag("layer", *children, tag("data", numbers, encoding="csv"), **attributes)


def encoded_layer(rows: Sequence[Sequence[int]], encoding: str) -> str:
    numbers = [number for row in rows for number in row]
    data = struct.pack(f"<{len(numbers)}I", *numbers)
    forms = {"base64": data, "zlib": zlib.compress(data), "gzip": gzip.compress(data)}
    texts = {name: base64.encodebytes(form).decode() for name, form in forms.items()}
    texts["csv"] = ",".join(map(str, numbers))
    texts["xml"] = "".join(f'<tile gid="{number}"/>' if number else "<tile/>" for number in numbers)
    return tag("layer", f"{ENCODINGS[encoding]}{texts[encoding]}</data>", width=len(rows[0]),
               height=len(rows))


def tmx(columns: int, rows: int, *children: str, **attributes: object) -> str:
    return tag("map", *children, **{"orientation": "orthogonal", "width": columns, "height": rows,
                                    "tilewidth": 8, "tileheight": 8, **attributes})


def tileset(*children: str, picture: str = "tiles.png", **attributes: object) -> str:
    return tag("tileset", tag("image", source=picture), *children,
               **{"name": "tiles", "tilewidth": 8, "tileheight": 8, **attributes})


def noise(seed: object, width: int = 8, height: int = 8,
          colours: Sequence[png.Pixel] = CG6) -> Art:
    chance = random.Random(str(seed))
    return [chance.choices(colours, k=width) for _ in range(height)]


def sheet(tiles: Sequence[Art], columns: int = 2, margin: int = 0, spacing: int = 0) -> bytes:
    """A PNG file of tiles, with grey around them."""
    width, height = len(tiles[0][0]) + spacing, len(tiles[0]) + spacing
    extra = 2 * margin - spacing
    rows: Art = [[(99, 99, 99, 255)] * (columns * width + extra)
                 for _ in range(len(tiles) // columns * height + extra)]
    for number, tile in enumerate(tiles):
        left, top = margin + number % columns * width, margin + number // columns * height
        for y, row in enumerate(tile):
            rows[top + y][left:left + len(row)] = row
    return png.encode(rows)


@dataclass
class Place:
    type: int
    box: tuple[int, ...]
    values: dict[int, bytes]


class TileSet:
    def __init__(self, data: bytes) -> None:
        mark, count, width, height, depth, runs = struct.unpack_from(">2sH4B", data)
        start, size = 24 + count + 3 * runs, width * height
        assert mark == b"T1" and len(data) == start + count * size
        self.palette, self.flags = data[8:24], data[24:24 + count]
        self.animations = list(struct.iter_unpack("3B", data[24 + count:start]))
        lines = [[byte >> shift & (1 << depth) - 1
                  for byte in data[at:at + width] for shift in range(8 - depth, -1, -depth)]
                 for at in range(start, len(data), width)]
        self.pictures = [lines[at:at + height] for at in range(0, len(lines), height)]

    def art(self, number: int, colours: Sequence[png.Pixel] = CG6) -> Art:
        return [[colours[slot] for slot in line] for line in self.pictures[number]]

    def gime_colours(self) -> list[png.Pixel]:
        return [(*((colour >> bit + 2 & 2 | colour >> bit & 1) * 85 for bit in (2, 1, 0)), 255)
                for colour in self.palette]


class Level:
    def __init__(self, data: bytes) -> None:
        mark, columns, rows = struct.unpack_from(">2sHH", data)
        at = 6 + columns * rows
        self.cells = [list(data[start:start + columns]) for start in range(6, at, columns)]
        self.places: list[Place] = []
        while data[at]:
            kind, size, *box = struct.unpack_from(">2B4h", data, at)
            rest, values = data[at + 10:at + size], {}
            while rest:
                values[rest[0]], rest = rest[2:2 + rest[1]], rest[2 + rest[1]:]
            self.places.append(Place(kind, tuple(box), values))
            at += size
        assert mark == b"L1" and at + 1 == len(data)


class Converted:
    """What a run with --binary and -o out.h left in a folder."""

    def __init__(self, folder: Path) -> None:
        header = (folder / "out.h").read_text()
        self.numbers = {name: int(value)
                        for name, value in re.findall(r"#define OUT_(\w+) (\d+)\n", header)}
        self.files = [(folder / name).read_bytes() for name in re.findall(r'"(.*)"', header)]
        self.tiles = TileSet(self.files[0])
        self.levels = [Level(data) for data in self.files[1:]]
        self.cells, self.places = self.levels[0].cells, self.levels[0].places


class MapCase(Case):
    """Has tiles.png, with the four different tiles of `self.art`."""

    def setUp(self) -> None:
        super().setUp()
        self.art = [noise(number) for number in range(4)]
        self.write("tiles.png", sheet(self.art))

    def convert(self, text: str | bytes, *flags: object, name: str = "map.tmx") -> Converted:
        self.write(name, text)
        self.command("tmx2gph", "--mode=cg6", "--binary", "-o", "out.h", name, *flags)
        return Converted(self.folder)

    def refusal(self, text: str | bytes, *flags: object, name: str = "map.tmx",
                status: int = 1) -> str:
        """The message, of which there must be one. No file may change."""
        self.write(name, text)
        self.write("out.h", "earlier")
        before = sorted(self.folder.iterdir())
        done = self.command("tmx2gph", "--mode=cg6", "-o", "out.h", name, *flags, status=status)
        self.assertEqual(done.stderr.count("error:"), 1, done.stderr)
        self.assertEqual((self.folder / "out.h").read_text(), "earlier")
        self.assertEqual(sorted(self.folder.iterdir()), before)
        return str(done.stderr)
