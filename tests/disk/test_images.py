"""How the emulator's disks come from their files and go back to them."""
import signal
import subprocess

from tests.disk.checks import PROTECTED, SECTOR, vdk_header
from tests.harness import BIN, ROOT, Case

BLANK = b"\xFF" * 35 * 18 * SECTOR
# Writes 1, 2 and 3 to the first bytes of those sectors of track 0, and then does ENDING.
WRITER = """#include <debug.h>
#include <stdlib.h>
#include "disk/sector.h"
unsigned char bytes[SECTOR_SIZE], status;
int main(void) {
    while (++*bytes <= 3)
        status = __write_sector(*bytes, bytes);
    ENDING;
    return status;
}"""


def marks(disk):
    return list(disk[:3 * SECTOR:SECTOR])


class Images(Case):
    def build(self, ending="", name="p.bin", *flags):
        self.cc("-I", ROOT / "runtime", f"-DENDING={ending}", *flags, self.write("p.c", WRITER),
                "-o", name)
        return self.write("d.dsk", BLANK)

    def run_writer(self, *options, status=0):
        return self.emu("--headless", "--frames=900", "--disk=d.dsk", *options, "p.bin",
                        status=status)

    def start_writer(self, *options):
        process = subprocess.Popen([BIN / "emu6809", "--headless", "--max-cycles=100000000000",
                                    *options, "--disk=d.dsk", "p.bin"], cwd=self.folder, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_a_disk_that_is_run_is_in_drive_0(self):
        for name, header, flags in ("p.dsk", 0, []), ("p.vdk", 12, ["--target=dragon"]):
            self.build("", name, *flags)
            self.emu("--headless", "--frames=900", "--disk=d.dsk", name)
            self.assertEqual(marks((self.folder / name).read_bytes()[header:]), [1, 2, 3])

    def test_the_power_can_be_cut_at_each_write(self):
        for count in range(4):
            disk = self.build() if not count else self.write("d.dsk", BLANK)
            done = self.run_writer(f"--power-cut={count}", "--log-disk")
            self.assertEqual(done.stdout.split()[0], "power" if count < 3 else "returned")
            self.assertEqual(marks(disk.read_bytes()), [1, 2, 3][:count] + [0xFF] * (3 - count))
            self.assertEqual(done.stderr.splitlines(), [f"write drive 0 track 0 side 0 sector {n}"
                                                        for n in range(1, count + 1)])

    def test_a_fault_loses_no_write(self):
        disk = self.build("abort()")
        self.run_writer(status=134)
        self.assertEqual(marks(disk.read_bytes()), [1, 2, 3])

    def test_a_signal_loses_no_write(self):
        self.build('debug_printf("\\n"); for (;;)')
        for number in signal.SIGTERM, signal.SIGHUP:
            disk = self.write("d.dsk", BLANK)
            process = self.start_writer()
            process.stderr.readline()
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertEqual(marks(disk.read_bytes()), [1, 2, 3])

    def test_a_disk_that_is_as_it_was_is_not_rewritten(self):
        disk = self.build()
        self.run_writer()
        before = disk.stat()
        self.assertEqual(self.run_writer("--log-disk").stderr.count("write"), 3)
        self.assertEqual((disk.stat().st_ino, disk.stat().st_mtime_ns),
                         (before.st_ino, before.st_mtime_ns))

    def test_anothers_change_is_kept_and_so_is_the_programs(self):
        disk = self.build()
        process = self.start_writer("--debug")
        process.stdout.readline()
        disk.write_bytes(bytes(len(BLANK)))
        self.assertIn("saved as 'd-1.dsk'", process.communicate("continue\n")[1])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(set(disk.read_bytes()), {0})
        self.assertEqual(marks((self.folder / "d-1.dsk").read_bytes()), [1, 2, 3])

    def test_a_file_may_protect_its_disk(self):
        disk = self.build()
        disk.chmod(0o444)
        self.assertIn(f"B={PROTECTED:02X}", self.run_writer().stdout)
        disk.chmod(0o644)
        disk.write_bytes(vdk_header(35, 1, flags=1) + BLANK)
        self.assertIn(f"B={PROTECTED:02X}", self.run_writer().stdout)
        self.assertTrue(disk.read_bytes().endswith(BLANK))

    def test_a_short_file_is_made_whole_and_a_long_one_keeps_its_end(self):
        disk = self.build()
        long = BLANK * 3 + bytes(SECTOR)
        for contents, size in (b"", len(BLANK)), (long, len(long)):
            disk.write_bytes(contents)
            self.run_writer()
            self.assertEqual((marks(disk.read_bytes()), disk.stat().st_size), ([1, 2, 3], size))

    def test_bad_disks_are_refused(self):
        self.build()
        self.write("text.dsk", "no disk")
        self.write("dense.dsk", b"\x40" + BLANK)
        many = [f"--disk={self.write(f'{n}.dsk', BLANK)}" for n in range(4)]
        for options, message in ((["--disk=text.dsk"], "text.dsk: error: not a disk image"),
                                 (["--disk=dense.dsk"], "64 sectors of 256 bytes do not fit"),
                                 (["--disk=./d.dsk"], "is in drive 0 already"),
                                 (["--disk=absent.dsk"], "absent.dsk"), (many, "no drive is left"),
                                 (["--screenshot=d.dsk"], "is an input")):
            self.assertIn(message, self.run_writer(*options, status=1).stderr)
