"""A scrolling world must look the same in MAME as in emu6809."""
from tests.games import png
from tests.harness import Case
from tests.referee.test_gime import as_in_mame
from tests.world import hills


class Pictures(Case):
    def picture(self, runner, *options):
        runner(*options, "--screenshot=out.png", "hills.s19")
        rows = png.decode(self.folder / "out.png")
        self.assertGreater(len({tuple(row) for row in rows}), 40)
        return rows

    def build(self, mode, *flags, **macros):
        hills.build(self.folder, mode, 1, macros, *flags, output="hills.s19")

    def check_vdg(self, mode, machine, *flags):
        self.build(mode, *flags, FRAMES=60, STAYS=1)
        self.assertTrue(self.picture(self.emu, "--headless", "--frames=250")
                        == self.picture(self.mame, f"--machine={machine}", "--ram=64",
                                        "--frames=250"))

    def test_coco2(self):
        self.check_vdg("cg6", "coco2")

    def test_dragon(self):
        self.check_vdg("cg3", "dragon64", "--target=dragon")

    def test_coco3_while_it_scrolls(self):
        """The address and the offset across must change in the same field. Every frame differs."""
        self.build("320_16", FRAMES=999)
        for fields in 200, 201:
            ours = self.picture(self.emu, "--headless", f"--frames={fields}")
            self.assertTrue(as_in_mame(ours)
                            == self.picture(self.mame, "--machine=coco3", f"--frames={fields}"))
