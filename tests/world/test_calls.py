"""The world's calls that do not draw, and what it refuses."""
from pathlib import Path

from tests.harness import Case

HERE = Path(__file__).parent


class Calls(Case):
    def check(self, name, *flags):
        self.cc(*flags, HERE / name, "-o", "p.elf")
        self.assertEqual(self.emu("--headless", "--frames=99999", "p.elf").stderr, "passed\n")

    def test_boxes(self):
        self.check("boxes.c", "-Os")
