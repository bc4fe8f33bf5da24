"""Input scripts that play cavern, made from the routes through its caves.

A route says what is held in each frame of a cave, and so depends on the game's rules alone. The
game reads its controls by the clock, and a cave waits for the first of them. So a script leaves
ample time for the disk, and no change in the speed of the code or the drive puts it out of step.
After a change to the rules or the maps, `make cavern-routes` finds new routes.
"""
import re
from pathlib import Path
from typing import NamedTuple

from tests.harness import BUILD

HERE, EXAMPLES = Path(__file__).resolve().parent, BUILD / "examples"
CAVES = ("mine", "grotto", "ice", "forge")
LOADING_FIELDS, START_FIELDS, TAP_FIELDS = 1300, 900, 12
STICK = {"L": 0, "R": 63}
KEYS = {"L": "LEFT", "R": "RIGHT", "J": "SPACE"}


class Machine(NamedTuple):
    target: str
    disk: str
    fields_a_frame: int
    tile_width: int
    routes: Path
    uses_stick: bool = False

    @property
    def program(self) -> Path:
        return EXAMPLES / f"work-{self.target}" / "cavern.elf"


COCO = Machine("coco", "cavern.dsk", 3, 8, HERE / "routes-vdg.txt")
DRAGON = COCO._replace(target="dragon", disk="cavern.vdk", uses_stick=True)
COCO3 = Machine("coco3", "cavern3.dsk", 2, 16, HERE / "routes-coco3.txt")


def routes_of(machine: Machine) -> list[str]:
    """A paragraph for each cave. In `12RJ` he holds right and jump for 12 frames."""
    return machine.routes.read_text().split("\n\n")


class Script:
    """Starts at the title, with the time for it to load gone by."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.text, self.field = machine, "0\n", START_FIELDS
        self.caves: list[range] = []

    def hold(self, held: str, fields: int) -> None:
        self.text += f"{self.field} {held}\n"
        self.field += fields

    def tap(self, *keys: str, wait: int = TAP_FIELDS) -> None:
        for key in keys:
            self.hold(key, TAP_FIELDS)
            self.hold("", wait)

    def controls(self, letters: str) -> str:
        if self.machine.uses_stick:
            return f"right,{STICK.get(letters[:1], 32)},32" + ",fire" * ("J" in letters)
        return " ".join(KEYS[letter] for letter in letters)

    def fire(self) -> None:
        self.tap(self.controls("J"), wait=LOADING_FIELDS)

    def follow(self, route: str) -> None:
        start = self.field
        for frames, letters in re.findall(r"(\d+)([LRJ]*)", route):
            self.hold(self.controls(letters), int(frames) * self.machine.fields_a_frame)
        self.caves.append(range(start, self.field))
        self.hold("", LOADING_FIELDS)


def playing(machine: Machine, routes: list[str]) -> Script:
    script = Script(machine)
    script.fire()
    for route in routes:
        script.follow(route)
    return script
