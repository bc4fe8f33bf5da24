"""Follows each tutorial in an empty folder: saves its files, makes its edits, runs its commands.

What the page shows a command printing must be printed, but for its numbers and the order of its
lines. A command that would open a window runs headless instead.
"""
import re
import shlex
import shutil
import wave

from tests.harness import ROOT, Case, dumped

DOCS = ROOT / "docs"


def shape(line):
    return " ".join(re.sub(r"\d[\d.,]*", "0", line).split())


class Followed(Case):
    def edit(self, path, diff):
        old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] in signs)
                    for signs in (" -", " +"))
        self.assertEqual(path.read_text().count(old), 1, old)
        path.write_text(path.read_text().replace(old, new))

    def type_in(self, line):
        words = shlex.split(line)
        if "--run" in words:
            words.remove("--run")
            self.assertEqual(self.command(*words, "-o", "run.elf").stderr, "")
            words = ["emu6809", "run.elf"]
        if words[0] == "emu6809" and "--headless" not in words:
            words += ["--headless", "--frames", "300"]
        done = self.command(*words)
        return done.stdout + done.stderr

    def converse(self, session):
        """Returns what the last command printed."""
        for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, *shown = exchange.splitlines()
            printed = self.type_in(command)
            for line in shown:
                if line.strip() not in ("", "..."):
                    self.assertIn(shape(line), [shape(line) for line in printed.splitlines()])
        return printed

    def follow(self, title):
        """Returns the number of frames dropped in each profile."""
        page, dropped = (DOCS / title).read_text(), []
        for given in re.findall(r"(?<!!)\[[\w-]+\.(?:png|tmx|tsx|mid)\]\((.*?)\)", page):
            shutil.copy(DOCS / given, self.folder)
        for name, kind, text in re.findall(r"(?:as `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", page,
                                           re.DOTALL | re.MULTILINE):
            if kind == "c":
                path = self.write(name, text)
            elif kind == "diff":
                self.edit(path, text)
            elif kind == "console":
                dropped += map(int, re.findall(r"(\d+) dropped", self.converse(text)))
            else:
                for line in text.splitlines():
                    self.type_in(line)
        return dropped


class Tutorial(Followed):
    def test_it_leads_to_a_fast_game_that_can_be_steered_and_heard(self):
        slow, fast = self.follow("tutorial.md")
        self.assertGreater(slow, 0)
        self.assertEqual(fast, 0)

        self.write("input", "".join(f"{f} {'LEFT' if f % 120 else 'RIGHT'}\n"
                                    for f in range(0, 900, 60)))
        played, idle = (dumped(self.emu("--headless", "--frames", 900, "--dump", "score:2",
                                        *options, "catch.elf").stdout)
                        for options in (["--input", "input", "--audio", "out.wav"], []))
        self.assertNotIn(played, (idle, bytes(2)))
        with wave.open(str(self.folder / "out.wav")) as audio:
            self.assertGreater(max(memoryview(audio.readframes(9999999)).cast("h")), 2000)
        self.assertRegex(self.emu("--headless", "--key", "BREAK", "catch.dsk").stdout, "^returned")


class Scrolling(Followed):
    def test_it_leads_to_a_game_with_gems_and_music_on_each_machine(self):
        self.assertEqual(self.follow("scrolling.md"), [0])
        self.cc("--target=coco3", "-Wall", "-Werror", "game.c", "-o", "game3.elf")
        for program in "game.elf", "game3.elf":
            done = self.emu("--headless", "--frames=900", "--joy=right,63,32,fire",
                            "--dump=score:2", "--audio=out.wav", program)
            self.assertGreater(dumped(done.stdout)[1], 2, program)
            with wave.open(str(self.folder / "out.wav")) as audio:
                self.assertGreater(max(memoryview(audio.readframes(9999999)).cast("h")), 2000)
        for disk in "game.dsk", "game.vdk", "game3.dsk":
            self.assertRegex(self.emu("--headless", "--frames=400", "--key=BREAK", disk).stdout,
                             "^returned")
