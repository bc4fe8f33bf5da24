"""The loader of a 64K program, and overlays in each of their places, on MAME."""
from tests.harness import Case, dumped
from tests.room import test_all_ram
from tests.room.programs import RESULT, part, program


class AllRam(test_all_ram.Loader):
    def run_program(self, *arguments):
        return self.mame("--frames=2400", "--dump", RESULT, *arguments).stdout

    def test_the_loader_reads_46000_bytes_from_the_disk(self):
        self.start_loader("coco", "big.dsk")
        self.check("--ram=64", "--disk=big.dsk", "loader.s19")


class Overlays(Case):
    def test_100k_from_the_disk_a_cartridge_and_blocks(self):
        source, expected = program([part(f"part{i}", 10_100, 150) for i in range(10)], True)
        self.write("p.c", source)
        for options in (["-o", "p.dsk"], ["-o", "p.ccc"], ["--target=coco3", "-o", "p3.bin"]):
            self.cc("-O0", "p.c", *options)
        self.command("imgtool", "get", "coco_jvc_rsdos", "p.dsk", "P.BIN", "p.bin")
        for arguments in (["p.bin", "--disk=p.dsk", "--frames=4000"], ["p.ccc", "--frames=1000"],
                          ["p3.bin", "--machine=coco3", "--frames=600"]):
            self.assertEqual(dumped(self.mame(*arguments, "--dump", RESULT).stdout), expected,
                             arguments)
