"""The emulator's floppy controllers, its DSKCON and its banked cartridge."""
import binascii
from functools import partial

from tests.disk import checks
from tests.disk.checks import SECTOR
from tests.emulator.test_rom import MARK_REGISTERS, RomCase
from tests.harness import BUILD, Case, dumped

# After the command in B, moves bytes between X and the chip until the NMI ends the program.
TRANSFER = ("orcc #$50 / ldu #done / stu $10A / lda #$29 / sta $FF40 / stb $FF48 / exg a,a / "
            "exg a,a / lda #$A9 / sta $FF40 / nop / nop / next: {} / bra next / "
            "done: leas 12,s / lda $FF48")
READ = TRANSFER.format("ldb $FF4B / stb ,x+")
WRITE = TRANSFER.format("ldb ,x+ / stb $FF4B / nop")
DSKINI_ORDER = [1, 12, 5, 16, 9, 2, 13, 6, 17, 10, 3, 14, 7, 18, 11, 4, 15, 8]


class Commands(RomCase):
    def test_each_takes_the_data_sheets_time(self):
        """A turn is 200 ms, a sector has 338 bytes of 32 us, and the first ends at 11 ms."""
        stretch = 338 * 0.032
        for target, second, last in ("coco", 5, 13), ("dragon", 2, 17):
            results = checks.command_results(self, target, partial(self.emu, "--headless"))
            loaded = 0x20 * (target == "dragon")
            expected = [
                (0x10, 0, 1000), (0, 10, 60), (0, 20, 120), (0, 15, 100), (0, 5, 300),
                (loaded, 6, 44.8), (0x12 | loaded, 9, 1000), (0, 7, 6), (0, 8, 6), (0, 7, 6),
                (0, 7, 6), (4, 0, 72), (6, 0, 11), (6, 0, 11 + second * stretch),
                (6, 0, 11 + last * stretch), (6, 0, 211), (0x10, 0, 1000), (0x16, 0, 1000),
                (6, 0, 1.6), (6, 0, 400), (4, 0, 1.9 + 2 * second * stretch), (4, 0, 0.1)]
            for index, (status, track, time) in enumerate(expected):
                with self.subTest(target, index=index):
                    self.assertEqual(results[index][0][:5], f"{status:02x} {track:02x}")
                    self.assertAlmostEqual(results[index][1], time, delta=0.5)

    def read_track(self):
        done = self.play(f"ldx #$4000 / ldb #$E0 / {READ}", "--disk=d.dsk", "--frames=200",
                         "--dump=4000:186A")
        self.assertRegex(done.stdout, "^returned .* X=586A .* A=00")
        return dumped(done.stdout)

    def test_a_track_is_laid_out_as_dskini_does(self):
        disk = self.write("d.dsk", checks.noise_disk("coco")).read_bytes()
        track, at = self.read_track(), 0
        for sector in DSKINI_ORDER:
            for field in (bytes([0xFE, 0, 0, sector, 1]),
                          b"\xFB" + disk[(sector - 1) * SECTOR:sector * SECTOR]):
                field = b"\xA1" * 3 + field
                at = track.index(field + binascii.crc_hqx(field, 0xFFFF).to_bytes(2, "big"), at)

    def format_track(self, size_code, sectors):
        stream = "fill $4E,32"
        for sector in sectors:
            stream += (f" / fill 0,8 / fcb $F5,$F5,$F5,$FE,0,0,{sector},{size_code},$F7"
                       f" / fill $4E,22 / fill 0,12 / fcb $F5,$F5,$F5,$FB"
                       f" / fill {sector},{128 << size_code} / fcb $F7 / fill $4E,24")
        return self.play(f"ldx #track / ldb #$F0 / {WRITE} / rts / track: {stream}", "--disk=d.dsk",
                         "--frames=200").stdout

    def test_formatting_fills_the_sectors_that_the_image_can_hold(self):
        disk = self.write("d.dsk", bytes(35 * 18 * SECTOR))
        self.assertIn(" A=00", self.format_track(1, DSKINI_ORDER))
        formatted = disk.read_bytes()
        self.assertEqual(formatted.rstrip(b"\0"),
                         b"".join(bytes([sector]) * SECTOR for sector in range(1, 19)))
        self.assertIn(" A=20", self.format_track(2, [1, 2]))
        self.assertTrue(disk.read_bytes() == formatted)

    def test_an_empty_drive_halts_the_cpu_and_is_told_of(self):
        done = self.play(f"ldb #$80 / {READ}")
        self.assertTrue(done.stdout.startswith("frames"))
        self.assertEqual(done.stderr.count("drive 0, which is empty"), 1)

    def test_an_abort_may_interrupt_at_each_index_pulse(self):
        count = "inc $500 / lda $FF48 / rti"
        self.write("d.dsk", b"")
        done = self.play("clr $500 / ldu #count / stu $10A / lda #$29 / sta $FF40 / lda #$D4 / "
                         f"sta $FF48 / bra * / count: {count}", "--disk=d.dsk", "--frames=126",
                         "--dump=500:1")
        self.assertEqual(dumped(done.stdout), bytes([8]))  # from 0.6 to 2.0 seconds


def dskcon(operation, drive, track, sector):
    return (f"ldx $C006 / ldd #{operation * 256 + drive} / std ,x / ldd #{track * 256 + sector} / "
            f"std 2,x / ldd #$4000 / std 4,x / {MARK_REGISTERS} / jsr [$C004] / lda $F0")


class Dskcon(RomCase):
    def test_a_sector_is_copied_between_drives_and_the_motor_stops(self):
        for machine in "coco", "coco3":
            source = self.write("a.dsk", checks.noise_disk("coco")).read_bytes()
            copy = self.write("b.dsk", b"")
            done = self.play(f"{dskcon(2, 0, 17, 3)} / {dskcon(3, 1, 0, 2)} / "
                             "wait: tst $986 / beq wait / lda $986 / bita #8 / bne wait / lda $F0",
                             "--machine", machine, "--disk=a.dsk", "--disk=b.dsk", "--frames=400",
                             "--dump=97E:2")
            self.assertRegex(done.stdout, "^returned .* X=2222 Y=3333 U=4444 .* A=00 B=11")
            self.assertEqual(list(dumped(done.stdout)), [17, 0])
            start = (17 * 18 + 2) * SECTOR
            self.assertTrue(copy.read_bytes()[SECTOR:2 * SECTOR] == source[start:start + SECTOR])

    def test_each_failure_has_its_status(self):
        self.write("a.dsk", b"")
        for request, status in (((3, 0, 1, 1), 0x40), ((2, 0, 1, 19), 0x10),
                                ((2, 1, 0, 1), 0x80), ((0, 0, 0, 0), 0), ((1, 0, 0, 0), 0)):
            done = self.play(dskcon(*request), "--disk=a.dsk", "--write-protect", "--frames=2000")
            self.assertRegex(done.stdout, f"^returned .* A={status:02X}", request)


class Cmoc(Case):
    def run_program(self, text, *options):
        self.write("main.c", "#include <coco.h>\n" + text)
        self.command(BUILD / "compat" / "cmoc", "-o", "main.bin", "main.c")
        output = self.emu("--headless", "--frames=900", "--disk=d.dsk", *options, "main.bin").stdout
        self.assertRegex(output, "^returned .* A=00 B=00")
        return dumped(output)

    def test_a_file_is_read_through_dskcon(self):
        data = checks.noise_disk("coco")[:3000]
        self.cc(self.write("other.c", "int main(void) { return 0; }"),
                f"--file={self.write('level.dat', data)}", "-o", "d.dsk")
        self.assertTrue(data == self.run_program("""#include <disk.h>
            byte fat[MAX_NUM_GRANULES]; struct FileDesc file;
            int main(void) {
                return !initdisk(fat) || !openfile(&file, "level.dat") ||
                       read(&file, (char *)0x6000, 4000) != 3000; }""", "--dump=6000:BB8"))

    def test_the_standalone_calls_need_none_of_basics_memory(self):
        disk = self.write("d.dsk", checks.noise_disk("coco"))
        before = disk.read_bytes()
        kept = self.run_program("""#include <dskcon-standalone.h>
            byte process(byte operation, byte track) {
                DCOPC = operation, DCTRK = track, DCSEC = 1, DCBPT = (byte *)0x6000;
                dskcon_processSector();
                return DCSTA; }
            int main(void) {
                disableInterrupts();
                memset((void *)0x0600, 0x55, 0x800);
                return process(2, 9) || DR0TRK[0] != 9 || process(0, 9) || DR0TRK[0] ||
                       process(3, 0) || process(1, 0) || (DCDRV = 1, process(2, 0)) != 0x80; }""",
                                "--dump=600:800")
        self.assertEqual(set(kept), {0x55})
        self.assertTrue(disk.read_bytes() == before[9 * 18 * SECTOR:][:SECTOR] + before[SECTOR:])


class Banks(Case):
    def test_a_write_chooses_the_bank(self):
        for machine, banks in ("coco", 8), ("coco", 3), ("coco", 1), ("dragon", 4), ("coco3", 8):
            self.write("p.ccc", checks.banked_cartridge(banks))
            done = self.emu("--headless", "--machine", machine, "p.ccc", "--dump=500:14")
            self.assertEqual(list(dumped(done.stdout)), [n // 2 % 8 % banks for n in range(20)])

    def test_there_are_limits(self):
        self.write("p.ccc", checks.banked_cartridge(8) + b"\0")
        self.assertIn("at most 131072 bytes", self.emu("--headless", "p.ccc", status=1).stderr)
        self.write("p.ccc", checks.banked_cartridge(2))
        self.assertIn("can have no disk", self.emu("--headless", "p.ccc", "--disk",
                                                   self.write("d.dsk", b""), status=1).stderr)
