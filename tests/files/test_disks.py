"""Files on Disk BASIC and DragonDOS disks. tests/referee/test_files.py has MAME and imgtool."""
import os
import random

from tests.files.disks import DragonDisk, disk_with
from tests.files.operating import Operating
from tests.files.scripts import (EACCES, EFBIG, EINVAL, EIO, ENOSPC, ENXIO, EROFS, Script,
                                 random_files, random_script, sum_of)

SYSTEMS = "coco", "dragon"
ROUNDS = int(os.environ.get("ROUNDS", 1))
DICE = random.Random(1)
FILES = {"OTHER.DAT": DICE.randbytes(2500), "GAME.SAV": DICE.randbytes(3000),
         "LAST.DAT": DICE.randbytes(2200)}


class RandomOperations(Operating):
    def test_the_disk_ends_as_the_model_does(self):
        for seed in range(ROUNDS):
            for target, flags in (("coco", ("--ram=64",)), ("coco3", ()), ("dragon", ())):
                with self.subTest(seed=seed, target=target):
                    dice = random.Random(f"{target}{seed}")
                    files = random_files(dice)
                    disk = disk_with(target, files, stride=2)
                    self.check(random_script(dice, files, 55), target, disk, flags)

    def test_both_sides_and_both_bitmaps_of_a_dragon_disk(self):
        disk, files = DragonDisk(tracks=80, sides=2), {"FILL.DAT": bytes(1400 * 256)}
        disk.add("FILL.DAT", files["FILL.DAT"])
        script = Script(files)
        script.save("A.DAT", 5000)
        script.save("A.DAT", 300, "a")
        script.remove("FILL.DAT")
        script.open(0, "A.DAT", "r")
        script.seek(0, 4700)
        script.read(0, 700)
        after = self.check(script, "dragon", disk)
        self.assertEqual(after.image[after.copy:][:4608], after.image[after.TABLE:][:4608])

    def test_names_and_drives(self):
        for target, first in ("coco", 0), ("dragon", 1):
            script, second = Script({}), disk_with(target, {"two.dat": b"2"})
            for name in "game/sav", f"Game.Sav:{first}", f"{first}:GAME.SAV":
                script.add("o", 0, name=name, other="r")
                script.add("c", 0)
            for name in ("NINECHARS", "A.FOUR", ".A", "A.B.C", "A:", "A:5", "A:11", "../A", "é",
                         f"{first + 4}:A"):
                script.open(0, name, "r", EINVAL)
            script.open(0, "A", "z", EINVAL)
            script.open(0, "TWO.DAT", "r")
            script.add("o", 0, 1, name=f"TWO.DAT:{first + 1}", other="r+")
            script.add("o", 0, 2, name="GAME.SAV", other="r")
            script.add("r", sum_of(b"2"), 1, 9)
            script.add("c", 0, 1)
            script.add("m", 0, name=f"TWO.DAT:{first + 1}", other=f"{first + 1}:new")
            script.rename("GAME.SAV", f"A:{first + 1}", EINVAL)
            paths = [self.write(f"{drive}{disk.extension}", bytes(disk.image))
                     for drive, disk in enumerate([disk_with(target, FILES), second])]
            self.emulate(script, target, "--disk", paths[0], "--disk", paths[1])
            self.assertEqual(type(second)(paths[1].read_bytes()).files(), {"NEW.": b"2"})


class Failures(Operating):
    def assert_refuses(self, target, disk, error, *arguments, reading=0):
        script = Script(FILES)
        script.open(1, "GAME.SAV", "r", reading)
        for mode in "w", "a":
            script.open(0, "GAME.SAV", mode, error)
        script.remove("GAME.SAV", error)
        self.assertEqual(self.operate(script, target, disk, *arguments).image, disk.image)

    def test_no_disk(self):
        for target in SYSTEMS:
            script = Script({})
            script.open(0, "A", "r", ENXIO)
            script.open(0, "A", "w", ENXIO)
            self.emulate(script, target)

    def test_protection(self):
        for target in SYSTEMS:
            self.assert_refuses(target, disk_with(target, FILES), EROFS, "--write-protect")
        disk = disk_with("dragon", FILES)
        disk.image[disk.entries()[1]] |= 2
        self.assert_refuses("dragon", disk, EACCES)

    def test_damage_to_a_basic_disk(self):
        """GAME.SAV has granules 2 and 3, and OTHER.DAT 0 and 1."""
        table, entry = disk_with("coco", FILES).TABLE, disk_with("coco", FILES).entries()[1]
        for at, value, reading in ((table + 3, 2, EIO), (table + 3, 0xFF, EIO),
                                   (table + 2, 99, EIO), (table + 3, 0xCA, EIO),
                                   (entry + 13, 0xC1, EIO),
                                   (entry + 14, 2, EIO), (table + 2, 1, 0), (table + 1, 0xFF, 0)):
            with self.subTest(at=at, value=value):
                disk = disk_with("coco", FILES)
                disk.image[at] = value
                self.assert_refuses("coco", disk, EIO, reading=reading)

    def test_damage_to_a_dragon_disk(self):
        """GAME.SAV has the third and fourth slots, and a run in the fourth is changed."""
        good = disk_with("dragon", FILES, stride=2)
        first, further = good.entries()[2:4]
        for at, new, reading in ((further + 1, [255, 255, 2], EIO), (further + 1, [2, 207, 2], EIO),
                                 (first + 24, [160], EIO), (first + 24, [0], EIO),
                                 (further + 24, [3], EIO), (good.TABLE + 254, [0], EIO),
                                 (further + 1, [0, 0], 0), (further + 1, [1, 105], 0),
                                 (good.TABLE, [255], 0)):
            with self.subTest(at=at, new=new):
                disk = DragonDisk(good.image)
                disk.image[at:at + len(new)] = new
                self.assert_refuses("dragon", disk, EIO, reading=reading)

    def test_a_full_disk_keeps_the_old_file(self):
        for target in SYSTEMS:
            disk = disk_with(target, FILES)
            files = {**FILES, "FILL.DAT": bytes((len(disk.free()) - 1) * disk.unit)}
            disk.add("FILL.DAT", files["FILL.DAT"])
            script = Script(files)
            for mode in "w", "a":
                script.open(0, "GAME.SAV", mode)
                script.write(0, 5000, ENOSPC)
                script.write(0, 1, ENOSPC)
                script.close(0, ENOSPC)
            script.save("FITS.DAT", disk.unit)
            script.open(0, "MORE.DAT", "w", ENOSPC)
            self.check(script, target, disk)

    def test_a_full_directory(self):
        files = {f"F{number}.": b"" for number in range(159)}
        script = Script(files)
        script.open(1, "LATE.", "w")
        script.save("LAST.", 1)
        script.close(1, ENOSPC)
        script.open(0, "MORE.", "w", ENOSPC)
        script.save("F7.", 1)
        self.check(script, "dragon", disk_with("dragon", files))

    def test_a_dragon_disk_in_crumbs(self):
        disk = DragonDisk()
        for number in disk.free()[::2]:
            disk.toggle(number)
        script = Script({})
        script.save("A.DAT", 32 * 256)
        script.open(0, "A.DAT", "a")
        script.write(0, 1)
        script.close(0, EFBIG)
        script.files["A.DAT"] = script.files["A.DAT"][:32 * 256]
        self.assertEqual(self.operate(script, "dragon", disk).files(), script.files)


class PowerCuts(Operating):
    def states(self, target, change):
        """The files after a cut before each write, and after none."""
        disk, script = disk_with(target, FILES, stride=2), Script(FILES)
        change(script)
        self.check(script, target, disk)
        cuts = range(self.log.count("write drive"))
        self.assertGreater(len(cuts), 1)
        disks = [self.operate(script, target, disk, f"--power-cut={cut}") for cut in cuts]
        return [disk.files() for disk in disks], script.files

    def assert_old_or_new(self, change):
        for target in SYSTEMS:
            states, new = self.states(target, change)
            for cut, files in enumerate(states):
                self.assertTrue(files in (FILES, new), f"{target}, cut {cut}")

    def test_replacing(self):
        self.assert_old_or_new(lambda script: script.save("GAME.SAV", 600))

    def test_creating(self):
        self.assert_old_or_new(lambda script: script.save("NEW.SAV", 300))

    def test_removing_and_renaming(self):
        self.assert_old_or_new(lambda script: script.remove("GAME.SAV"))
        self.assert_old_or_new(lambda script: script.rename("GAME.SAV", "NEW.SAV"))

    def test_appending_keeps_what_was_there(self):
        for target in SYSTEMS:
            for files in self.states(target, lambda script: script.save("LAST.DAT", 300, "a"))[0]:
                self.assertTrue({**files, "LAST.DAT": files["LAST.DAT"][:2200]} == FILES)
