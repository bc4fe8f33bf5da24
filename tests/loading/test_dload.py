"""DLOAD in the emulator, fed bit by bit."""
import os
import random
import re
import subprocess

from tests.harness import BIN, BUILD, ROOT, Case, dumped
from tests.loading.records import contents, record, transfer

DLOAD = BUILD / "share" / "cc6809" / "dload" / "dload"
ENTRIES = {4800: "0E00", 9600: "0E03"}
START, WITNESS = 0x2800, 0x2700
SIGN = bytes.fromhex("CC600D FD2700 39")  # ldd #$600D, std WITNESS, rts
AWAIT_CHARACTER = bytes.fromhex("B6FF22 44 24FA B6FF22 44 25FA")  # a mark, then a space
SILENT_FRAMES = 150


def program(seed, size=100):
    return SIGN + random.Random(seed).randbytes(size)


class Loader(Case):
    def send(self, text, size, *options, rate=4800, error=0.0, loader=DLOAD.with_suffix(".bin")):
        """Returns DLOAD's word, or STARTED, and the bytes at START."""
        printed = self.emu(
            "--headless", "--frames", len(text) * 630 // rate + SILENT_FRAMES,
            "--entry", ENTRIES[rate], "--serial-in", self.write("line", text),
            "--baud", round(rate * (1 + error)), "--dump", "0440:8", "--dump", f"{WITNESS:X}:2",
            "--dump", f"{START:X}:{size:X}", *options, loader).stdout
        memory = dumped(printed)
        word = memory[:8].decode().replace("`", " ").strip()
        if memory[8:10] == b"\x60\x0D":
            self.assertRegex(printed, "^returned")
            word = "STARTED"
        return word, memory[10:]

    def word_for(self, text, *options):
        return self.send(text, 1, *options)[0]


class Transfers(Loader):
    def test_any_record_width_with_the_clock_off_by_2_percent(self):
        code = program(1, 600)
        for rate in ENTRIES:
            for error in -0.02, 0, 0.02:
                for width, line_end in (1, b"\n"), (32, b"\r\n"), (252, b"\r"):
                    text = transfer(START, code, width).replace(b"\n", line_end)
                    self.assertEqual(self.send(text, len(code), rate=rate, error=error),
                                     ("STARTED", code), (rate, error, width))

    def test_16k(self):
        self.assertEqual(self.word_for(transfer(START, SIGN), "--ram", 16), "STARTED")
        self.assertEqual(self.word_for(transfer(0x3F20, SIGN), "--ram", 16), "NO ROOM")

    def test_the_ram_behind_the_roms(self):
        peek = bytes.fromhex("1A50 B7FFDF FC9000 B7FFDE FD2700 39")  # ldd $9000, std WITNESS
        header, low, _, entry = transfer(START, peek).splitlines(keepends=True)
        text = header + low + record(1, 0x9000, b"\x60\x0D" * 100) + record(5, 2) + entry
        for error in -0.02, 0.02:
            self.assertEqual(self.send(text, 1, "--ram=64", rate=9600, error=error)[0], "STARTED")
        self.assertEqual(self.word_for(transfer(0xFE00, SIGN), "--ram=64"), "NO ROOM")
        self.assertEqual(self.word_for(text, "--machine=coco3"), "NO ROOM")

    def test_it_protects_itself_basic_and_the_stack(self):
        start, code, _ = contents(DLOAD.with_suffix(".s19").read_text())
        self.assertLessEqual(start + len(code), 0x1000)
        for address in 0x0000, 0x0800, start, start + len(code) - 1, 0x7F20, 0xFF00:
            hostile = transfer(address, bytes(16))
            self.assertEqual(self.word_for(hostile), "NO ROOM")
            self.assertEqual(self.word_for(hostile + transfer(START, SIGN)), "STARTED")
        self.assertEqual(self.word_for(transfer(start + len(code), SIGN)), "STARTED")

    def test_each_fault_has_its_word(self):
        header, data, count, entry = transfer(START, SIGN).splitlines(keepends=True)
        for word, lines in (("WAITING", [b"noise\n"]),
                            ("DAMAGED", [header, data.replace(b"CC", b"CD"), count, entry]),
                            ("DAMAGED", [header, data[:-1] + b"00\n", count, entry]),
                            ("MISSING", [header, count, entry]),
                            ("MISSING", [header, data, entry]),
                            ("MISSING", [data, count, entry]),
                            ("NO ROOM", [header, data, count, record(9, 0)]),
                            ("CUT OFF", [header, data, count])):
            self.assertEqual(self.word_for(b"".join(lines)), word, lines)

    def test_break_returns_to_basic(self):
        printed = self.emu("--headless", "--key", "BREAK", "--frames", 5,
                           DLOAD.with_suffix(".bin")).stdout
        self.assertRegex(printed, "^returned .*S=7F35 .*DP=00 CC=8")

    def test_the_tapes_and_the_disk_hold_the_same_loader(self):
        for suffix in ".cas", ".wav", ".dsk":
            self.assertEqual(self.send(transfer(START, SIGN), len(SIGN),
                                       loader=DLOAD.with_suffix(suffix)), ("STARTED", SIGN))

    def test_the_listing_holds_the_same_loader(self):
        lines = re.findall(r"(\d+) DATA (\w+),(\d+)", DLOAD.with_suffix(".bas").read_text())
        self.assertEqual(bytes.fromhex("".join(digits for _, digits, _ in lines)),
                         contents(DLOAD.with_suffix(".s19").read_text())[1])
        for number, digits, checksum in lines:
            weighted = sum(place * byte for place, byte in enumerate(bytes.fromhex(digits), 1))
            self.assertEqual(int(number) + weighted, int(checksum))


def flip_a_bit(chance, text):
    at = chance.randrange(len(text))
    return text[:at] + bytes([text[at] ^ 1 << chance.randrange(8)]) + text[at + 1:]


def lose_a_byte(chance, text):
    at = chance.randrange(len(text))
    return text[:at] + text[at + 1:]


def lose_a_line(chance, text):
    lines = text.splitlines(keepends=True)
    del lines[chance.randrange(len(lines))]
    return b"".join(lines)


def cut(chance, text):
    return text[:chance.randrange(20, len(text))]


class Damage(Loader):
    def test_200_damaged_transfers_and_their_second_tries(self):
        for seed in range(200):
            code = program(seed)
            good = transfer(START, code)
            harm = (flip_a_bit, lose_a_byte, lose_a_line, cut)[seed % 4]
            bad = harm(random.Random(seed), good)
            word, loaded = self.send(bad, len(code))
            if word == "STARTED":  # a flip of the unused eighth bit, or in a line end, is harmless
                self.assertEqual((harm, loaded), (flip_a_bit, code), seed)
            else:
                self.assertIn(word, ("DAMAGED", "MISSING", "NO ROOM", "CUT OFF"), seed)
                self.assertEqual(self.send(bad + good, len(code)), ("STARTED", code), seed)


class Shoot(Loader):
    def test_byte_for_byte_with_the_clock_off_by_2_percent(self):
        self.cc(ROOT / "examples" / "shoot.c", "-o", "shoot.s19")
        text = (self.folder / "shoot.s19").read_text()
        start, code, entry = contents(text)
        for rate in ENTRIES:
            for percent in -2, 2:
                printed = self.emu(
                    "--headless", "--entry", ENTRIES[rate], "--serial-in", "shoot.s19",
                    "--baud", rate, "--baud-error", percent, "--frames", 9000,
                    "--until", f"{entry:X}", "--dump", f"{start:X}:{len(code):X}",
                    DLOAD.with_suffix(".bin")).stdout
                self.assertEqual(dumped(printed), code)

    def test_serio_reaches_dload_through_the_emulators_port(self):
        self.write("p.s19", transfer(START, AWAIT_CHARACTER + SIGN))
        command = [BIN / "emu6809", "--headless", "--serial", "--frames", "6000",
                   "--dump", f"{WITNESS:X}:2", DLOAD.with_suffix(".bin")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as emulator:
            port = emulator.stdout.readline().split()[-1]
            self.command("serio", port, "p.s19")
            line = os.open(port, os.O_WRONLY | os.O_NOCTTY)
            os.write(line, b"!")
            os.close(line)
            self.assertEqual(dumped(emulator.stdout.read()), b"\x60\x0D")
