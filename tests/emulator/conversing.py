"""Bases for the tests of the debugger's front ends."""
import re
import shutil
import subprocess

from tests.harness import ROOT, Case


class Debugged(Case):
    def prepare(self, source: str, *flags: str) -> None:
        """Makes p.c of a fixture's name or of text, and p.elf of that."""
        if source.endswith(".c"):
            shutil.copy(ROOT / "tests/emulator/fixtures" / source, self.folder / "p.c")
        else:
            self.write("p.c", source)
        self.cc("-g", "-O0", *flags, "p.c", "-o", "p.elf")


class Conversing(Debugged):
    """It talks to the prompt through a pipe."""

    def converse(self, *exchanges: tuple[str, str], program: str = "p.elf",
                 options: tuple[str, ...] = (),
                 status: int | None = None) -> subprocess.CompletedProcess[str]:
        """Each exchange is a command and a pattern for all of its answer; "..." is any text."""
        done = self.emu("--headless", "--debug", *options, program, status=status,
                        input="".join(f"{command}\n" for command, _ in exchanges))
        answers = done.stdout.split("(emu6809) ")[1:]
        self.assertEqual(len(answers), len(exchanges) + 1, done.stdout + done.stderr)
        for (command, pattern), answer in zip(exchanges, answers):
            pattern = ".*".join(map(re.escape, f"{command}\n{pattern}".split("...")))
            self.assertRegex(answer, f"(?s)\\A{pattern}\n?\\Z")
        return done
