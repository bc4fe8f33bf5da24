"""Plays examples/cavern. playing.py says what to do when a route no longer leads to the way out."""
import itertools
import shutil
import struct
import wave

from tests.cavern.playing import (CAVES, COCO, COCO3, DRAGON, LOADING_FIELDS, START_FIELDS,
                                  Script, playing, routes_of)
from tests.games.png import decode
from tests.harness import ROOT, Case, dumped

PLAYING, HURT, CAVE_DONE = range(3)


class Played(Case):
    def play(self, script, *options):
        """Returns what was dumped, after the game's own state, which goes in self."""
        done = self.emu("--headless", "--input", self.write("input", script.text), "--frames",
                        script.field, "--dump=game:8", *options, script.machine.program)
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, "^frames ")
        memory = dumped(done.stdout)
        self.score, _, self.lives, self.cave, self.state, self.frame = struct.unpack(">HBBBBH",
                                                                                     memory[:8])
        return memory[8:]

    def check_win(self, script, initials, *options):
        best = self.play(script, "--dump=best:19", *options)
        self.assertEqual((self.cave, self.state), (len(CAVES), CAVE_DONE))
        self.assertGreaterEqual(self.lives, 5)
        self.assertIn((initials, self.score), struct.iter_unpack(">3sH", best))

    def won(self, machine, *keys):
        script = playing(machine, routes_of(machine))
        script.tap(script.controls("J"), wait=600)
        script.tap(*keys)
        script.hold("", 400)
        return script


class OwnFolder(Played):
    def make(self, *goals):
        self.command("make", "-C", "my cavern", *goals, env={"MAKEFLAGS": ""})

    def test_a_coco2_saves_its_score_and_a_rebuild_keeps_it(self):
        folder = shutil.copytree(ROOT / "examples/cavern", self.folder / "my cavern",
                                 ignore=shutil.ignore_patterns("work-*", "*.dsk"))
        disk = folder / "cavern.dsk"
        self.make()
        self.check_win(self.won(COCO, "Z", "O", "E"), b"ZOE", "--disk", disk)
        entry, saved = struct.pack(">3sH", b"ZOE", self.score), disk.stat().st_mtime_ns
        (folder / "main.c").touch()
        self.make()
        self.assertNotEqual(disk.stat().st_mtime_ns, saved)
        self.assertIn(entry, self.play(Script(COCO), "--dump=best:19", "--disk", disk))


class Dragon(Played):
    def test_with_the_stick(self):
        up, down, fire = "right,32,0", "right,32,63", "right,32,32,fire"
        self.check_win(self.won(DRAGON, up, fire, down, fire, fire), b"BZA", "--no-faults")


class Coco3(Played):
    def test_with_the_keyboard(self):
        script = self.won(COCO3, "X", "LEFT", "K", "UP", "ENTER", "SPACE")
        self.check_win(script, b"KBA", "--no-faults")

    def test_the_card_stays_on_show_until_the_title_has_loaded(self):
        """The other page holds the sprites' file meanwhile."""
        tops = []
        for fields in range(100, START_FIELDS + 1, 100):
            self.emu("--headless", "--frames", fields, "--screenshot=s.png", COCO3.program)
            rows = decode(self.folder / "s.png")
            tops.append(rows[:len(rows) // 2])
        self.assertEqual(len(list(itertools.groupby(tops))), 2)


class Rules(Played):
    def started(self, route):
        script = playing(COCO, [route])
        script.field = script.caves[0].stop + 1
        return script

    def test_a_lost_game_goes_on_with_a_protected_disk(self):
        """He finishes the first cave, and then runs into the second's first slime or pool."""
        script = playing(COCO, routes_of(COCO)[:1])
        script.hold("RIGHT", 1800)
        script.hold("", LOADING_FIELDS)
        script.tap("A", "B", "C")
        script.hold("", LOADING_FIELDS)
        script.fire()
        best = self.play(script, "--no-faults", "--dump=best:19", "--write-protect")
        self.assertEqual((self.cave, self.state, self.lives), (0, PLAYING, 5))
        self.assertIn(b"ABC", best)

    def test_a_pause_stops_the_game_and_not_the_music(self):
        script = self.started("10R")
        script.hold("RIGHT P", 12)
        script.hold("RIGHT", 240)
        self.play(script, "--audio=out.wav")
        paused_at = self.frame
        self.assertLess(paused_at, 15)
        with wave.open(str(self.folder / "out.wav")) as audio:
            last = memoryview(audio.readframes(audio.getnframes())).cast("h")[-44100:]
            self.assertGreater(max(last) - min(last), 2000)
        script.tap("P", wait=60)
        self.play(script)
        self.assertGreater(self.frame, paused_at + 15)

    def test_break_leaves_the_game_and_then_the_title(self):
        script = self.started("10R")
        script.tap("BREAK", "BREAK", wait=900)
        self.assertRegex(self.emu("--headless", "--input", self.write("input", script.text),
                                  COCO.program).stdout, "^returned")

    def test_a_disk_without_its_files_ends_the_program(self):
        self.assertRegex(self.emu("--headless", "--frames=900", "--disk", self.write("d.dsk", ""),
                                  COCO3.program, status=None).stdout, "^returned")

    def test_a_cave_may_have_no_things(self):
        sources = [path for path in sorted((ROOT / "examples/cavern").glob("*.c"))
                   if path.name != "main.c"]
        self.cc("--target=coco3", "-Os", f"-I{COCO3.program.parent}", *sources,
                ROOT / "tests/cavern/bare_cave.c", "-o", "p.elf")
        self.assertEqual(self.emu("--headless", "--frames=60", "p.elf").stderr, "passed\n")
