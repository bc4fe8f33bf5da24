"""A base for tests that talk to the debugger's prompt through a pipe."""
import re
import subprocess

from tests.harness import Case


class Conversing(Case):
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
