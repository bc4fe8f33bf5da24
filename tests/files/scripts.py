"""Scripts for operate.c, and a model of what they should do to the files."""
import random
from dataclasses import dataclass
from pathlib import Path

ENOENT, EIO, ENXIO, EBADF, EACCES, EBUSY, EEXIST, EINVAL = 2, 5, 6, 9, 13, 16, 17, 22
EFBIG, ENOSPC, EROFS = 27, 28, 30
PROGRAM = Path(__file__).with_name("operate.c")
NAMES = ["A.DAT", "B.DAT", "LONGNAME.X", "C-1.TXT", "D.D", "E.D"]
MODES = ["r", "rb", "r+", "rb+", "w", "wb", "w+", "wx", "a", "ab", "a+"]
SIZES = [0, 1, 2, 30, 255, 256, 257, 512, 699, 2303, 2304, 2305, 5000]

Files = dict[str, bytes]


def written(count: int, line: int) -> bytes:
    return bytes((i % 251 * 7 + line) % 256 for i in range(count))


def sum_of(data: bytes) -> int:
    total = 0
    for byte in data:
        total = ((total << 1 | total >> 15) + byte) & 0xFFFF
    return len(data) << 16 | total


@dataclass
class Stream:
    name: str
    mode: str
    data: bytes
    at: int = 0

    def reads(self) -> bool:
        return self.mode[0] == "r" or "+" in self.mode

    def writes(self) -> bool:
        return self.mode[0] != "r" or "+" in self.mode


class Script:
    """Each method adds a line. One that is given an error leaves the model as it was."""

    def __init__(self, files: Files) -> None:
        self.files = dict(files)
        self.streams: dict[int, Stream] = {}
        self.lines: list[str] = []

    def add(self, action: str, result: int, index: int = 0, number: int = 0, name: str = "-",
            other: str = "-") -> None:
        self.lines.append(f"{action} {index} {number} {name} {other} {result}\n")

    def is_busy(self, name: str) -> bool:
        return any(each.name == name and each.writes() for each in self.streams.values())

    def open(self, index: int, spelling: str, mode: str, error: int = 0) -> None:
        name = spelling.upper()
        stream = Stream(name, mode, b"" if mode[0] == "w" else self.files.get(name, b""))
        if not error and stream.writes() and self.is_busy(name):
            error = EBUSY
        elif not error and name in self.files and "x" in mode:
            error = EEXIST
        elif not error and name not in self.files and mode[0] == "r":
            error = ENOENT
        if not error:
            self.streams[index] = stream
            stream.at = 0 if stream.reads() else len(stream.data)
        self.add("o", -error, index, 0, spelling, mode)

    def flush(self, index: int, error: int = 0, action: str = "f") -> None:
        stream = self.streams[index]
        if stream.writes() and not error:
            self.files[stream.name] = stream.data
        self.add(action, -error, index)

    def close(self, index: int, error: int = 0) -> None:
        self.flush(index, error, "c")
        del self.streams[index]

    def write(self, index: int, count: int, error: int = 0) -> None:
        stream = self.streams[index]
        if count and not stream.writes():
            error = EBADF
        elif count:
            at = len(stream.data) if stream.mode[0] == "a" else stream.at
            new = written(count, len(self.lines) + 1)
            stream.data = stream.data[:at].ljust(at, b"\0") + new + stream.data[at + count:]
            stream.at = at + count
        self.add("w", -error, index, count)

    def read(self, index: int, count: int) -> None:
        stream = self.streams[index]
        data = stream.data[stream.at:stream.at + count] if stream.reads() else b""
        stream.at += len(data)
        self.add("r", sum_of(data) if stream.reads() or not count else -EBADF, index, count)

    def peek(self, index: int) -> None:
        stream = self.streams[index]
        has_more = stream.reads() and stream.at < len(stream.data)
        self.add("g", stream.data[stream.at] if has_more else -1, index)

    def seek(self, index: int, place: int, origin: int = 0) -> None:
        stream = self.streams[index]
        offset = place - [0, stream.at, len(stream.data)][origin]
        stream.at = stream.at if place < 0 else place
        self.add("s", -EINVAL if place < 0 else place, index, offset, str(origin))

    def save(self, name: str, count: int, mode: str = "wb") -> None:
        self.open(0, name, mode)
        self.write(0, count)
        self.close(0)

    def remove(self, name: str, error: int = 0) -> None:
        error = error or EBUSY * self.is_busy(name) or ENOENT * (name not in self.files)
        if not error:
            del self.files[name]
        self.add("x", -error, name=name)

    def rename(self, old: str, new: str, error: int = 0) -> None:
        error = (error or EBUSY * self.is_busy(new) or EEXIST * (new in self.files)
                 or EBUSY * self.is_busy(old) or ENOENT * (old not in self.files))
        if not error:
            self.files[new] = self.files.pop(old)
        self.add("m", -error, name=old, other=new)


def open_at_random(script: Script, dice: random.Random, index: int) -> None:
    """What one stream reads of a file that another changes in place is not defined."""
    name, mode = dice.choice(NAMES), dice.choice(MODES)
    has_readers = any(not each.writes() for each in script.streams.values())
    if Stream(name, mode, b"").writes():
        mode = "w+" if has_readers else mode
    elif script.is_busy(name):
        return
    script.open(index, dice.choice([name, name, name.lower()]), mode)


def use_at_random(script: Script, dice: random.Random, index: int) -> None:
    stream, action = script.streams[index], dice.choice("wwwwrrrssgfcc")
    size = len(stream.data)
    if action == "w":
        script.write(index, dice.choice(SIZES if size < 9000 else SIZES[:5]))
    elif action == "r":
        script.read(index, min(dice.choice(SIZES), 700))
    elif action == "s":
        place = dice.choice([0, -1, size, size + 300, dice.randint(0, size), size // 256 * 256 - 1])
        script.seek(index, place, dice.randrange(3))
    elif action == "g":
        script.peek(index)
        script.seek(index, stream.at, 1)  # as C asks for between reading and writing
    elif action == "f":
        script.flush(index)
    else:
        script.close(index)


def random_files(dice: random.Random) -> Files:
    return {name: dice.randbytes(dice.choice(SIZES[1:])) for name in dice.sample(NAMES, 4)}


def random_script(dice: random.Random, files: Files, length: int) -> Script:
    """It leaves its last streams for exit to close."""
    script = Script(files)
    while len(script.lines) < length:
        index, chance = dice.randrange(3), dice.random()
        if chance < 0.03:
            script.remove(dice.choice(NAMES))
        elif chance < 0.08:
            old, new = dice.sample(NAMES, 2)
            script.rename(old, new)
        elif index in script.streams:
            use_at_random(script, dice, index)
        else:
            open_at_random(script, dice, index)
    script.files |= {each.name: each.data for each in script.streams.values() if each.writes()}
    return script
