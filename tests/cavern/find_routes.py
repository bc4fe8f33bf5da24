#!/usr/bin/env python3
"""Finds routes through cavern's caves, where those that are stored no longer reach the way out."""
import sys
import tempfile
import textwrap
from itertools import groupby
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent.parent)
from tests.cavern.playing import CAVES, COCO, COCO3, Machine, playing, routes_of  # noqa: E402
from tests.harness import BUILD, dumped, run  # noqa: E402

LETTERS = {"0": "", "1": "L", "2": "R", "4": "J", "5": "LJ", "6": "RJ"}
GAME_CAVE = 4  # in the game's `Game`


def after(machine: Machine, routes: list[str], *command: object) -> str:
    script = playing(machine, routes)
    with tempfile.NamedTemporaryFile("w") as file:
        print(script.text, file=file, flush=True)
        return str(run(*command, "--dump=game:8", "--headless", "--no-faults", "--input", file.name,
                       "--frames", script.field, machine.program, timeout=None).stdout)


def search(machine: Machine, routes: list[str]) -> str:
    moves = after(machine, routes, BUILD / "tests" / "explore", machine.fields_a_frame,
                  machine.tile_width, "--dump=hero:2")
    return textwrap.fill(" ".join(f"{len(list(frames))}{LETTERS[move]}"
                                  for move, frames in groupby(moves.strip())), 100)


def mend(machine: Machine) -> None:
    routes = [route.strip() for route in routes_of(machine)] + [""] * len(CAVES)
    for number, cave in enumerate(CAVES):
        if dumped(after(machine, routes[:number + 1], "emu6809"))[GAME_CAVE] == number:
            print(f"{machine.target}: searching {cave}", flush=True)
            routes[number] = search(machine, routes[:number])
            machine.routes.write_text("\n\n".join(routes[:len(CAVES)]) + "\n")


if __name__ == "__main__":
    mend(COCO)
    mend(COCO3)
