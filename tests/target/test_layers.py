"""The rules by which `make lint` keeps the layout."""
import unittest

from tests.layers import objection


class Layers(unittest.TestCase):
    def test_what_points_down_passes(self):
        for file, header in (("compiler/front/parse/call.c", "compiler/ir/ir.h"),
                             ("emu6809/host/window.c", "SDL.h"),
                             ("emu6809/host/main.c", "emu6809/boards/board.h"),
                             ("formats/bin.c", "string.h")):
            self.assertIsNone(objection(file, header))

    def test_what_does_not_is_named(self):
        for file, header in (("compiler/front/parse/call.c", "target/isa.h"),
                             ("compiler/front/front.c", "binutils/object.h"),
                             ("compiler/ir/flow.c", "compiler/opt/passes.h"),
                             ("target/machines.c", "formats/formats.h"),
                             ("emu6809/chips/vdg.c", "emu6809/boards/board.h"),
                             ("emu6809/cpu/cpu.c", "target/isa.h"),
                             ("emu6809/boards/sim.c", "gelf.h"),
                             ("emu6809/debug/breaks.c", "emu6809/front/report.h"),
                             ("emu6809/host/main.c", "emu6809/boards/coco/coco.h"),
                             ("emu6809/front/report.c", "SDL.h")):
            self.assertIn(header, objection(file, header) or "", file)

    def test_a_new_folder_needs_a_row(self):
        self.assertIn("no row", objection("emu6809/unknown/page.c", "string.h"))
