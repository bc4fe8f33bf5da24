"""The sector driver, on emu6809's controllers."""
from tests.disk import checks
from tests.disk.checks import NOT_READY, PROTECTED
from tests.harness import dumped


class Driver(checks.Driver):
    def machine(self, target, *arguments):
        options = [word for word in arguments if word.startswith(("--", "d."))]
        return self.emu("--headless", "p.s19" if target == "dragon" else "p.bin", *options).stdout

    def test_every_machine_copies_sectors(self):
        for target, *flags in (("coco",), ("coco", "--ram=64"), ("coco", "-mcpu=6309"), ("coco3",),
                               ("coco3", "-mcpu=6309"), ("dragon",), ("dragon", "--ram=64"),
                               ("dragon", "-mcpu=6309")):
            with self.subTest(target=target, flags=flags):
                self.check_copies(target, *flags)

    def test_the_drives_of_hdb_dos_are_reached_through_dskcon(self):
        for target, *flags in (("coco",), ("coco", "--ram=64"), ("coco3", "-mcpu=6309")):
            with self.subTest(target=target, flags=flags):
                self.check_copies(target, "-DAS_HDB_DOS", *flags)
                used = self.machine(target, "--disk=d.dsk", "--frames=2000", "--dump=EA:4")
                self.assertEqual(list(dumped(used)), [3, 0, 1, 18])

    def test_an_empty_drive_and_a_protected_disk(self):
        self.write("d.dsk", bytes(35 * 18 * 256))
        for target in ("coco", "coco3", "dragon"):
            with self.subTest(target):
                self.assertEqual(self.statuses(target, ["-DONCE"])[:3], [NOT_READY, NOT_READY, 0])
                self.assertEqual(self.statuses(target, ["-DONCE"], "--disk=d.dsk",
                                               "--write-protect")[:3], [0, PROTECTED, 0])
