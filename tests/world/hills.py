"""Makes the art and the level of bench/world/hills.c, which the benchmark and the tests play."""
import random
import struct
from pathlib import Path

from tests.games import png
from tests.harness import ROOT, run

SOURCE = ROOT / "bench" / "world" / "hills.c"
COLUMNS, ROWS = 120, 24
# The first of each kind of tile, and the end. The coin's frames are animated.
SKY, ROCK, LEDGE, PLANT, COIN, TILE_COUNT = 0, 1, 13, 16, 28, 32
SOLID, PLATFORM, IS_COIN = 1, 2, 4
FOUR = [(0, 255, 0, 255), (255, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 255)]
SIXTEEN = [(85 * (i & 3), 85 * (i >> 2), 170, 255) for i in range(16)]
# By mode: the bytes and the lines of a tile and of an actor, and the bits of a pixel.
SHAPES = {"cg6": (2, 16, 2), "cg3": (2, 8, 2), "320_16": (8, 16, 4)}
SCENES = {"cg6": {"OBJECTS": 6, "STATUS": 32, "FIELDS": 3},
          "cg3": {"OBJECTS": 6, "STATUS": 16, "FIELDS": 2},
          "320_16": {"OBJECTS": 8, "STATUS": 8, "FIELDS": 2}}


def tile_set(chance: random.Random, mode: str, is_animated: bool) -> bytes:
    """The pictures are noise, which leaves compiled code few constants to use twice."""
    width, height, depth = SHAPES[mode]
    flags = [0] + [SOLID] * (LEDGE - ROCK) + [PLATFORM] * (PLANT - LEDGE) + [0] * (COIN - PLANT)
    flags += [IS_COIN] * (TILE_COUNT - COIN)
    return (struct.pack(">2sH4B16x", b"T1", TILE_COUNT, width, height, depth, is_animated)
            + bytes(flags) + bytes([COIN, TILE_COUNT - COIN, 8]) * is_animated
            + b"\xAA" * (width * height)
            + chance.randbytes((TILE_COUNT - 1) * width * height))


def cells(chance: random.Random) -> list[list[int]]:
    """Ground that goes up and down, under ledges, coins and plants."""
    rows = [[SKY] * COLUMNS for _ in range(ROWS)]
    ground, slope = ROWS - 3, -1
    for column in range(COLUMNS):
        if column % 3 == 2:
            slope = {8: 1, ROWS - 3: -1}.get(ground, slope)
            ground += slope * chance.choice((0, 1, 1))
        for row in range(ROWS):
            if row >= ground:
                rows[row][column] = chance.randrange(ROCK, LEDGE)
            elif row == ground - 4 and column % 12 < 3:
                rows[row][column] = chance.randrange(LEDGE, PLANT)
            elif row == ground - 2 and column % 4 == 1:
                rows[row][column] = COIN
            elif chance.random() < 0.1:
                rows[row][column] = chance.randrange(PLANT, COIN)
    return rows


def array(name: str, data: bytes) -> str:
    return f"static unsigned char {name}[] = {{{','.join(map(str, data))}}};\n"


def write_art(folder: Path, mode: str, is_animated: bool, seed: int) -> None:
    chance = random.Random(seed)
    width, height, depth = SHAPES[mode]
    across = width * 8 // depth

    def pixel(x: int, y: int) -> tuple[int, ...]:
        is_inside = ((x + 0.5) / across - 0.5) ** 2 + ((y + 0.5) / height - 0.5) ** 2 <= 0.25
        return chance.choice(SIXTEEN if depth == 4 else FOUR) if is_inside else (0, 0, 0, 0)

    (folder / "ball.png").write_bytes(
        png.encode([[pixel(x, y) for x in range(across)] for y in range(height)]))
    form = [] if depth == 4 else ["--compiled=world"]
    run("png2gph", f"--mode={mode}", *form, "ball.png", "-oball.h", cwd=folder)
    level = struct.pack(">2sHH", b"L1", COLUMNS, ROWS)
    level += b"".join(map(bytes, cells(chance)))
    (folder / "level.h").write_text(
        f"enum {{ IS_COIN = {IS_COIN} }};\n"
        f"#define MODE MODE_{mode.upper()}\n"
        + array("tiles", tile_set(chance, mode, is_animated)) + array("level", level))


def build(folder: Path, mode: str, seed: int, changes: dict[str, int], *flags: str,
          output: str = "hills.elf") -> Path:
    """The changes are to the macros that hills.c describes."""
    macros = {"ACROSS": 0, "DOWN": 0, **SCENES[mode], **changes}
    write_art(folder, mode, macros["OBJECTS"] > 0, seed)
    run("cc6809", "--target=coco3" if mode == "320_16" else "--ram=64", *flags, "-I.",
        *(f"-D{name}={value}" for name, value in macros.items()), SOURCE, "-o", output, cwd=folder)
    return folder / output
