"""The sector driver on MAME's controllers, and our controllers and banks against those."""
from functools import partial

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


class Chip(Case):
    def test_each_command_ends_alike_and_as_soon(self):
        """MAME lays out a track otherwise, has a WD1773 settle in half the data sheet's time, and
        withdraws a request that is not met. So some times and that bit are not compared."""
        for target, machine, untimed in (("coco", "coco2", {5, 13, 14, 17}),
                                         ("dragon", "dragon32", {13, 14})):
            ours = checks.command_results(self, target, partial(self.emu, "--headless"),
                                          "-DON_MAME")
            theirs = checks.command_results(self, target, partial(self.mame, "--machine", machine),
                                            "-DON_MAME")
            for index, ((our, our_time), (their, their_time)) in enumerate(zip(ours[:20], theirs)):
                with self.subTest(target, index=index):
                    if index < 18:  # an ID or a track has other bytes and marks
                        self.assertEqual(int(our[:2], 16) & ~2, int(their[:2], 16) & ~2)
                        self.assertEqual(our[2:], their[2:])
                    if index not in untimed:
                        self.assertAlmostEqual(our_time, their_time, delta=1)
