"""The sector driver on MAME's controllers."""
from tests.disk import checks
from tests.disk.checks import NOT_READY


class Driver(checks.Driver):
    def machine(self, target, *arguments):
        name = {"coco": "coco2", "dragon": "dragon64"}.get(target, target)
        name += "h" * ("-mcpu=6309" in arguments)
        options = [word for word in arguments if word.startswith(("--", "d."))]
        return self.mame(f"--machine={name}", "p.s19" if target == "dragon" else "p.bin",
                         *options).stdout

    def test_a_coco_without_its_roms(self):
        self.check_copies("coco", "--ram=64")

    def test_a_coco3_in_native_mode(self):
        self.check_copies("coco3", "-mcpu=6309")

    def test_a_dragon(self):
        self.check_copies("dragon", "--ram=64")

    def test_no_controller(self):
        self.assertEqual(self.statuses("coco", ["-DONCE"])[:3], [NOT_READY, NOT_READY, 0])
