"""emu6809 as a command: loading, stopping, input, captures and the serial port."""
import os
import random
import re
import signal
import subprocess
import termios
import tty
import wave
from array import array

from tests.emulator.support import BLACK, GREEN, binary, picture, word
from tests.harness import BIN, ROOT, Case, dumped

HALT = "20fe"
STORE_42 = """
        org     $3000
start   lda     #42
        sta     $2000
done    rts
        end     start
"""
# Each field, notes the keyboard rows, the buttons alone, and whether right X is above a quarter.
WATCH_CONTROLS = """
        org     $3000
start   orcc    #$50
        ldx     #$2000
        lda     #16*4+2
        sta     $FF20
field   clr     $FF02
        lda     $FF00
        dec     $FF02
        ldb     $FF00
        std     ,x++
        sync
        mul
        bra     field
        end     start
"""
ECHO = "1a50 b6ff22 48 b7ff20 20f7"  # copies the serial line in to the line out


class Loading(Case):
    def test_every_format(self):
        self.write("p.s", STORE_42)
        for extension in "s19 hex bin cas wav dsk elf".split():
            self.cc("p.s", "-o", f"p.{extension}")
            self.assertEqual(self.emu("--headless", f"p.{extension}", "--dump", "2000:2").stdout,
                             "returned cycles=12 X=0000 Y=0000 U=0000 S=7F35 A=2A B=00 DP=00 "
                             "CC=80\n2000: 2A FF\n")

    def test_text_formats_under_other_names(self):
        for name, text in (("P.H69", ":0130000039" "96\r\n:00010010\r\n\x1a"),
                           ("p.mot", "S10430003992\n")):
            self.write(name, text)
            self.assertIn("--entry", self.emu("--headless", name, status=1).stderr)
            self.assertIn("returned", self.emu("--headless", name, "--entry", "3000").stdout)

    def test_a_cartridge_starts_masked_and_is_rom(self):
        self.write("p.ccc", bytes.fromhex("7cc000 b6ff03" + HALT))
        out = self.emu("--headless", "p.ccc", "--until", "C006", "--dump", "C000:1",
                       "--dump", "E000:1").stdout
        self.assertIn("A=34 B=00 DP=00 CC=D0", out)
        self.assertEqual(dumped(out), b"\x7c\x7c")

    def test_what_does_not_fit(self):
        for address, options, message in ((0x4000, ["--ram", 16], "outside the RAM"),
                                          (0x8000, ["--ram", 64], "outside the RAM"),
                                          (0x7F30, [], "overlaps the stack")):
            self.write("p.bin", binary(HALT, origin=address))
            self.assertIn(message, self.emu("--headless", "p.bin", *options, status=1).stderr)
        self.emu("--headless", "p.bin", "--stack", "2000")

    def test_damaged_elf_files_get_a_message(self):
        self.write("p.s", STORE_42)
        self.cc("p.s", "-o", "p.elf")
        self.cc("-c", self.write("o.s", " section .text\n rts\n"), "-o", "p.o")
        whole, dice = (self.folder / "p.elf").read_bytes(), random.Random(1)
        self.assertIn("object file", self.emu("p.o", status=1).stderr)
        self.assertIn("not for the 6809", self.emu(BIN / "emu6809", status=1).stderr)
        for size in (0, 20, 100, len(whole) - 1):
            self.write("cut.elf", whole[:size])
            self.assertIn("cut.elf: error", self.emu("--headless", "cut.elf", status=1).stderr)
        for _ in range(30):
            self.write("bad.elf", bytes(dice.randrange(256) if dice.random() < 0.01 else byte
                                        for byte in whole))
            done = self.emu("--headless", "--max-cycles", 1000, "bad.elf", status=None)
            self.assertIn(done.returncode, (0, 1, 124, 134))

    def test_an_entry_where_nothing_is_loaded_is_refused(self):
        self.write("data.bin", binary("39")[:-2] + b"\x40\0")
        self.assertIn("loads nothing at its entry, $4000",
                      self.emu("--headless", "data.bin", status=1).stderr)
        self.assertRegex(self.emu("--headless", "--entry=3000", "data.bin").stdout, "^returned")

    def test_a_name_that_is_also_a_number_is_not_guessed_at(self):
        self.cc(self.write("p.c", "volatile char face = 7; int main(void) { return face; }"),
                "-o", "p.elf")
        self.assertIn("both a number and a symbol",
                      self.emu("--headless", "--dump=face:1", "p.elf", status=2).stderr)
        for place in "_face:1", "face":
            self.assertRegex(self.emu("--headless", "--dump", place, "p.elf").stdout, ": 07\n")

    def test_a_missing_rom_is_named(self):
        for code, name in (("bda880", "Color BASIC's SET"), ("7e9000", "Extended BASIC"),
                           ("bdc004", "Disk BASIC"), ("ad9fc004", "Disk BASIC's DSKCON")):
            self.write("p.bin", binary(code))
            done = self.emu("--headless", "p.bin", status=1)
            self.assertRegex(done.stdout, r"^rom cycles=\d+\n$")
            self.assertRegex(done.stderr, name + (".*--disk" if "DSKCON" in name else ".*--rom"))

    def test_a_foreign_program_does_not_refuse_by_chance(self):
        self.write("p.bin", binary("cc3000 fdffe2 39"))
        self.assertEqual(self.emu("--headless", "p.bin").stderr, "")

    def test_a_users_rom_is_asked_to_exec(self):
        # Waits for ENTER, then jumps through the EXEC address. $A020 is a routine that it offers.
        rom = bytearray(8192)
        rom[:0x20] = bytes.fromhex("10ce0400 ccff04 b7ff02 f7ff03 f7ff01 7fff02 b6ff00 8540 26f9"
                                   "6e9f009d").ljust(0x20, b"\0")
        rom[0x20:0x23], rom[-2:] = bytes.fromhex("862a 39"), word(0xA000)
        self.write("basic.rom", bytes(rom))
        self.write("p.bin", binary("bda020" + HALT))
        self.assertRegex(self.emu("--headless", "--rom", "basic.rom", "p.bin", "--until",
                                  "3003").stdout, "^until cycles=15 .* A=2A")
        self.write("short.rom", bytes(100))
        self.assertIn("no BASIC ROM",
                      self.emu("--headless", "--rom", "short.rom", "p.bin", status=1).stderr)


class Stopping(Case):
    def test_statuses(self):
        self.write("p.bin", binary(HALT))
        for options, first, status in (
                ([], "frames cycles=8960", 0), (["--frames", 2], "frames cycles=298", 0),
                (["--until", "3000"], "until cycles=3 ", 0),
                (["--until", "3001", "--frames", 1], "frames", 1),
                (["--max-cycles", 2000000], "limit cycles=200000", 124)):
            out = self.emu("--headless", "p.bin", *options, status=status).stdout
            self.assertTrue(out.startswith(first), out)

    def test_bad_usage(self):
        self.write("p.bin", binary(HALT))
        for options in ("--ram 48", "--frames 0", "--key F3", "--joy right,64,0", "--dump 2000",
                        "--dump FFFF:2", "--until nowhere", "--machine vic", "--wrong", "p.bin",
                        "--machine sim --screenshot s.png", "--baud-error fast"):
            self.assertTrue(self.emu("--headless", "p.bin", *options.split(), status=2).stderr)

    def test_an_output_with_nowhere_to_go_is_refused_before_the_run(self):
        self.write("p.bin", binary(HALT))
        done = self.emu("--headless", "p.bin", "--record", "missing/p.gif", status=1)
        self.assertEqual((done.stdout, "missing/p.gif" in done.stderr), ("", True))

    def test_sim_ports(self):
        # Copies input to output, writes "!" to the error port, and exits with its count of cycles.
        self.write("p.bin", binary("fcff02 2b05 f7ff00 20f6 8621 b7ff01 fcff08 f6ff0b f7ff04"))
        done = self.emu("--machine=sim", "p.bin", input=b"\xff\0", text=False,
                        status=2 * 17 + 9 + 7 + 4)
        self.assertEqual((done.stdout, done.stderr), (b"\xff\0", b"!"))

    def test_sim_timers(self):
        # IRQ every 1000 cycles and FIRQ every 400; each handler acknowledges, and counts.
        self.write("p.bin", binary(
            "cc03e8 fdff0c cc0190 fdff10 1caf" + HALT,
            {0x2000: bytes(2), 0x3100: bytes.fromhex("7dff0e 7c2000 3b"),
             0x3200: bytes.fromhex("7dff12 7c2001 3b"), 0xFFF6: word(0x3200) + word(0x3100)}))
        out = self.emu("--machine=sim", "p.bin", "--max-cycles", 10200, "--dump", "2000:2",
                       status=124).stdout
        self.assertEqual(dumped(out), bytes([10, 25]))

    def test_trace_and_access_log(self):
        self.write("p.bin", binary("7f2000 fd2001 39"))
        log = self.emu("--headless", "p.bin", "--log-access", "2000:2").stderr
        self.assertEqual([line.split() for line in log.splitlines()],
                         [["4", "read", "2000", "FF", "PC=3000"],
                          ["6", "write", "2000", "00", "PC=3000"],
                          ["11", "write", "2001", "00", "PC=3003"]])
        self.emu("--headless", "p.bin", "--trace=t.txt")
        self.assertRegex((self.folder / "t.txt").read_text(),
                         r"^ +0 X=0000 .*3000: 7F 20 00 +clr +\$2000\n +7 .*std .*\n +13 .*rts\n$")

    def test_the_assembler_reads_back_the_disassembly(self):
        dice = random.Random(2)
        code = b"".join(prefix + bytes([opcode]) + dice.randbytes(3) + b"\x12" * 4
                        for prefix in (b"", b"\x10", b"\x11") for opcode in range(256))

        def listing(program, size):
            lines = self.emu("--headless", program, "--max-cycles", 1, "--disasm",
                             f"3000:{size:X}", status=124).stdout.splitlines()[1:]
            return [line[22:] for line in lines]

        self.write("p.bin", binary(code))
        # Left out: what depends on its address or has a shorter form, and impossible registers.
        texts = sorted({text for text in listing("p.bin", len(code)) if not re.search(
            r"^fcb|^l?b(?!it)|pcr|^tfr|^exg|^p... +$|[ [](-?1?\d|\$(00|FF)..),|\$00..$", text)})
        self.assertGreater(len({text.split()[0] for text in texts}), 90)
        self.write("q.s", " org $3000\n" + "".join(f" {text}\n" for text in texts) + " end $3000\n")
        self.cc("q.s", "-o", "q.bin")
        self.assertEqual(listing("q.bin", (self.folder / "q.bin").stat().st_size - 10), texts)


class Input(Case):
    def setUp(self):
        super().setUp()
        self.cc(self.write("p.s", WATCH_CONTROLS), "-o", "p.bin")

    def seen(self, *options):
        return dumped(self.emu("--headless", "p.bin", "--dump", "2000:18", *options).stdout).hex()

    def test_a_stored_script_of_version_1(self):
        script = ROOT / "tests/emulator/fixtures/version1.input"
        self.assertEqual(self.seen("--input", script),
                         "".join(2 * pair for pair in "ffff feff 97ff 7e7e e5fd ffff".split()))

    def test_a_recording_plays_back(self):
        self.write("in.txt", "\ufeff3 Z\r\n5 left,1,2\r\n\x1a")
        first = self.seen("--input", "in.txt", "--key", "@", "--record-input", "out.txt")
        self.assertEqual((self.folder / "out.txt").read_text(),
                         "version 1\n0 @\n3 @ Z\n5 @ left,1,2\n")
        self.assertEqual(self.seen("--input", "out.txt"), first)

    def test_faults_in_a_script_are_placed(self):
        for text, message in (("version 2", "1:9: error: .* version 1"),
                              ("5 A\n5 B", "2:1: error: field 5 does not come after"),
                              ("A", "1:1: error: a line begins with a field number"),
                              ("1 A FIRE", "1:5: error: there is no such key"),
                              ("1 right,0", "1:3: error: a stick is"),
                              ("\n", " error: the script is empty"),
                              ("1 A\0", " error: this is not a text file")):
            self.write("in.txt", text)
            self.assertRegex(self.emu("--headless", "p.bin", "--input", "in.txt", status=1).stderr,
                             "in.txt:" + message)


class Captures(Case):
    def test_a_screenshot_shows_memory_as_it_was_left(self):
        self.write("p.bin", binary("86b9 b70400 39"))
        self.emu("--headless", "p.bin", "--screenshot", "s.png")
        rows = picture(self.folder / "s.png")
        places = ((31, 24), (32, 24), (36, 24), (36, 30), (40, 24))
        self.assertEqual([rows[y][x] for x, y in places], [BLACK, "9a3236", BLACK, "9a3236", GREEN])

    def test_sound_and_film_are_right_and_repeat(self):
        # Flips the DAC and a byte of the screen every 895 cycles, which makes 500 Hz.
        self.write("p.bin", binary("1a50 863c b7ff23 88fc b7ff20 b70400 8e006d 301f 26fc 2100 12"
                                   "20ec"))
        for name in "ab":
            self.emu("--headless", "p.bin", "--audio", f"{name}.wav", "--record", f"{name}.gif")
        for kind in ("wav", "gif"):
            self.assertEqual(*((self.folder / f"{name}.{kind}").read_bytes() for name in "ab"))
        with wave.open(str(self.folder / "a.wav")) as sound:
            self.assertEqual((sound.getframerate(), sound.getnframes() // 10), (44100, 4415))
            samples = array("h", sound.readframes(44100))[22050:]
        rises = sum(before < 0 <= after for before, after in zip(samples, samples[1:]))
        self.assertAlmostEqual(rises, 250, delta=1)
        self.emu("--headless", "p.bin", "--record", "late.gif", "--record-from", 45)
        film, late = ((self.folder / name).read_bytes() for name in ("a.gif", "late.gif"))
        self.assertEqual((film[:10], film[-1:]), (b"GIF89a\x40\x01\xf0\x00", b";"))
        centiseconds = [sum(image[0] for image in gif.split(b"\x21\xf9\x04\x05")[1:])
                        for gif in (film, late)]
        self.assertEqual(centiseconds, [100, 25])


class Serial(Case):
    def test_a_file_is_sent_with_true_timing(self):
        # Waits for the line to fall, then counts rounds of 13 cycles until it rises: nine bits.
        self.write("p.bin", binary("1a50 8601 b5ff22 26fb 3001 b5ff22 27f9 39"))
        self.write("zero", b"\0")
        for options, baud in (([], 4800), (["--baud", 600], 600),
                              (["--baud", 600, "--baud-error", -2], 588)):
            out = self.emu("--headless", "p.bin", "--serial-in", "zero", *options).stdout
            self.assertAlmostEqual(int(out.split("X=")[1][:4], 16), 9 * 894886 / baud / 13, delta=1)

    def test_a_pseudo_terminal_goes_both_ways_at_the_senders_rate(self):
        self.write("p.bin", binary(ECHO))
        message = bytes(range(256)) * 8
        command = [BIN / "emu6809", "--headless", "--serial", "--frames", "3600", "p.bin"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE,
                              text=True) as emulator:
            port = os.open(emulator.stdout.readline().split()[-1], os.O_RDWR | os.O_NOCTTY)
            self.addCleanup(os.close, port)
            settings = termios.tcgetattr(port)
            settings[tty.ISPEED] = settings[tty.OSPEED] = termios.B9600
            termios.tcsetattr(port, termios.TCSANOW, settings)
            os.write(port, message)
            echoed = b""
            while len(echoed) < len(message) and (more := os.read(port, 4096)):
                echoed += more
            emulator.terminate()
            self.assertRegex(emulator.stdout.read(), "^quit cycles=")
        self.assertEqual((echoed, emulator.returncode), (message, -signal.SIGTERM))


class Window(Case):
    """With SDL's drivers that show and play nothing."""

    def test_it_runs_as_a_headless_run_does(self):
        self.write("p.bin", binary("7c0400 20fb"))
        options = ("p.bin", "--frames", 5, "--dump", "400:1", "--screenshot")
        shown = self.emu(*options, "a.png", env={"SDL_VIDEODRIVER": "dummy",
                                                 "SDL_AUDIODRIVER": "dummy"})
        self.assertEqual(shown.stdout, self.emu("--headless", *options, "b.png").stdout)
        self.assertEqual(picture(self.folder / "a.png"), picture(self.folder / "b.png"))
