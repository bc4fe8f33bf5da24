"""The demos and COLORLIB's test card must look the same in MAME as in emu6809."""
from tests.games import png, swapped
from tests.harness import ROOT, Case
from tests.packing import crowd


class Pictures(Case):
    def picture(self, runner, *options):
        runner(*options, "--screenshot", "out.png", "program.s19")
        return png.decode(self.folder / "out.png")

    def agreed(self, *options):
        ours = self.picture(self.emu, "--headless", *options)
        theirs = self.picture(self.mame, *options)
        self.assertEqual([y for y, row in enumerate(ours) if row != theirs[y]], [], options)
        return ours

    def check_demo(self, name):
        self.cc(ROOT / "examples" / f"{name}.c", "-o", "program.s19")
        self.command("srec_info", "program.s19")
        alone = self.agreed("--frames", 400)
        self.assertNotEqual(self.agreed("--frames", 400, "--joy", "right,32,32,fire"), alone)

    def test_shoot(self):
        self.check_demo("shoot")

    def test_shoot1(self):
        self.check_demo("shoot1")

    def test_rocks(self):
        self.check_demo("rocks")

    def test_elevators(self):
        self.check_demo("elevators")

    def test_packed_and_compact_art(self):
        crowd.build(self, "--compiled=cwriter", "--compact", "--step=2")
        self.agreed("--frames", crowd.FIELDS)

    def test_modes_chosen_by_the_joystick(self):
        """Not those with the machine's own characters, since emu6809 has another font."""
        self.cc(ROOT / "tests" / "games" / "card.c", "-o", "program.s19")
        for stick in ("right,2,0", "right,8,0,fire"):
            self.agreed("--frames", 150, "--joy", stick)


class Phases(Case):
    def colours(self, swaps, phase):
        """Of the two boxes in the scene."""
        swapped.build(self, swaps)
        self.mame("scene.s19", "--frames", 120, "--artifacts", phase, "--screenshot", "out.png")
        row = png.decode(self.folder / "out.png")[24 + 120]
        return row[32 + 64].hex(), row[32 + 192].hex()

    def test_a_swap_undoes_the_other_phase(self):
        blue, orange = "267cad", "bf7c16"
        self.assertEqual(self.colours(0, "standard"), (blue, orange))
        self.assertEqual(self.colours(0, "reverse"), (orange, blue))
        self.assertEqual(self.colours(1, "reverse"), (blue, orange))
