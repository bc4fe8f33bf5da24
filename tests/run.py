#!/usr/bin/env python3
"""Runs the tests that `make` has built, on every core. docs/testing.md describes their kinds.

Without paths it runs all of tests/ but tests/referee/.
"""
import argparse
import importlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
import traceback
import unittest
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import NamedTuple

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from tests.harness import BUILD, LEVELS, ROOT, run, run_on_sim  # noqa: E402

TESTS = ROOT / "tests"


class Outcome(NamedTuple):
    passed: int
    failures: list[str]


class Job(NamedTuple):
    name: str
    work: Callable[[], Outcome]


def run_unit_tests(source: Path) -> Outcome:
    done = run(BUILD / "tests" / source.stem, status=None, cwd=ROOT)
    passed, failures, said = 0, [], ""
    for line in done.stdout.splitlines(keepends=True):
        said += line
        if line.startswith("PASSED "):
            passed, said = passed + 1, ""
        elif line.startswith("FAILED "):
            failures.append(said[-4000:])
            said = ""
    if done.returncode != bool(failures) or not (passed or failures):
        failures.append(f"{said}{done.stderr}ended with {done.returncode}")
    return Outcome(passed, failures)


def run_program(source: Path, level: str) -> Outcome:
    options = re.search(rb"/\* options: (.*?) \*/", source.read_bytes())
    typed, expected = source.with_suffix(".input"), source.with_suffix(".expected")
    with tempfile.TemporaryDirectory(prefix="cc6809-test-") as folder:
        program = Path(folder) / "program.elf"
        run("cc6809", "--target=sim", level, source.name, "-o", program,
            *shlex.split(options[1].decode() if options else ""), cwd=source.parent)
        printed = run_on_sim(program, text=False,
                             input=typed.read_bytes() if typed.exists() else b"").stdout
    if expected.exists():
        unittest.TestCase().assertEqual(expected.read_bytes().decode("latin-1"),
                                        printed.decode("latin-1"))
    return Outcome(1, [])


def module_name(source: Path) -> str:
    return ".".join(source.relative_to(ROOT).with_suffix("").parts)


def run_python_tests(name: str, words: list[str]) -> Outcome:
    loader, result = unittest.TestLoader(), unittest.TestResult()
    loader.testNamePatterns = [f"*{word}*" for word in words] or None
    loader.loadTestsFromName(name).run(result)
    faults = result.errors + result.failures + result.skipped + result.expectedFailures
    faults += [(test, "passed, though marked to fail") for test in result.unexpectedSuccesses]
    failed = {getattr(test, "test_case", test).id() for test, _ in faults}
    return Outcome(max(result.testsRun - len(failed), 0),
                   [f"{test}\n{text}" for test, text in faults])


def python_jobs(source: Path, words: list[str]) -> Iterator[Job]:
    """One job a class. A module that cannot be imported is one job, which says why."""
    module = module_name(source)
    try:
        members = vars(importlib.import_module(module))
        names = [f"{module}.{name}" for name, member in members.items()
                 if isinstance(member, type) and issubclass(member, unittest.TestCase)
                 and member.__module__ == module]
    except Exception:
        names = [module]
    for name in names:
        yield Job(name, partial(run_python_tests, name, words))


def jobs_of(source: Path, levels: list[str], words: list[str]) -> Iterator[Job]:
    name = str(source.relative_to(ROOT))
    if source.match("test_*.py"):
        yield from python_jobs(source, words)
    elif source.match("tests/unit/*_test.c"):
        yield Job(name, partial(run_unit_tests, source))
    elif source.match("tests/programs/*/*.c"):
        for level in levels:
            yield Job(f"{name} {level}", partial(run_program, source, level))


def files_under(paths: list[Path]) -> list[Path]:
    if not paths:
        paths = [path for path in TESTS.iterdir() if path.name != "referee"]
    files = {file for path in paths for file in [path.resolve(), *path.resolve().rglob("*")]}
    return sorted(files, key=lambda file: (file.suffix != ".py", file))  # the long ones first


def processor_time() -> float:
    """Of this worker and the commands that it has run, which a busy machine does not lengthen."""
    return sum(os.times()[:4])


def attempt(job: Job) -> tuple[Outcome, float]:
    start = processor_time()
    try:
        outcome = job.work()
    except (AssertionError, OSError, subprocess.TimeoutExpired) as error:
        outcome = Outcome(0, [str(error)])
    except Exception:
        outcome = Outcome(0, [traceback.format_exc()])
    return outcome, processor_time() - start


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a test or a folder")
    parser.add_argument("-k", action="append", default=[], metavar="WORD",
                        help="only the Python tests with this in their names")
    parser.add_argument("-O", action="append", default=[], metavar="LEVEL",
                        help="build the C programs at this level only")
    parser.add_argument("-j", type=int, metavar="N", help="run N jobs at once")
    parser.add_argument("-v", action="store_true", help="show each job and its CPU time")
    arguments = parser.parse_args()
    for path in arguments.paths:
        if not path.exists():
            parser.error(f"there is no {path}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    levels = [f"-O{level}" for level in arguments.O] or list(LEVELS)
    jobs = [job for file in files_under(arguments.paths)
            for job in jobs_of(file, levels, arguments.k)]
    passed = failed = 0
    with ProcessPoolExecutor(arguments.j) as pool:
        running = {pool.submit(attempt, job): job.name for job in jobs}
        for future in as_completed(running):
            outcome, seconds = future.result()
            passed += outcome.passed
            failed += len(outcome.failures)
            if arguments.v:
                print(f"{seconds:6.2f} s  {running[future]}", flush=True)
            for failure in outcome.failures:
                print(f"FAILED {running[future]}\n{failure.rstrip()}\n", flush=True)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
