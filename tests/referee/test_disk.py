"""The sector driver on MAME's controllers."""
from tests.disk import checks
from tests.disk.checks import NOT_READY
from tests.harness import Case, dumped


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


class Banks(Case):
    def test_a_write_chooses_the_same_bank(self):
        for ours, theirs, banks in (("coco", "coco2", 8), ("coco", "coco2", 3),
                                    ("dragon", "dragon32", 4), ("coco3", "coco3", 8)):
            with self.subTest(ours, banks=banks):
                self.write("p.ccc", checks.banked_cartridge(banks))
                options = "p.ccc", "--frames=2", "--dump=500:14"
                self.assertEqual(dumped(self.emu("--headless", "--machine", ours, *options).stdout),
                                 dumped(self.mame("--machine", theirs, *options).stdout))
