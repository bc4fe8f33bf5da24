"""Writes MIDI and WAV files for the tests."""
import io
import math
import struct
import wave
from collections.abc import Iterable

BEAT = 480
Event = tuple[float, bytes]  # at so many beats


def hertz(key: float) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def note(start: float, length: float, key: int, channel: int = 1, force: int = 100) -> list[Event]:
    return [(start, bytes([0x8F + channel, key, force])),
            (start + length, bytes([0x7F + channel, key, 0]))]


def line(keys: Iterable[int], length: float, channel: int = 1, start: float = 0,
         gate: float = 1) -> list[Event]:
    """Notes one after another. A key of 0 is a rest."""
    return [event for i, key in enumerate(keys) if key
            for event in note(start + i * length, length * gate, key, channel)]


def quantity(number: int) -> bytes:
    groups = [number >> shift & 0x7F | 0x80 for shift in (21, 14, 7) if number >> shift]
    return bytes([*groups, number & 0x7F])


def meta(start: float, kind: int, data: bytes) -> list[Event]:
    return [(start, bytes([0xFF, kind]) + quantity(len(data)) + data)]


def tempo(start: float, beats_a_minute: float) -> list[Event]:
    return meta(start, 0x51, round(60e6 / beats_a_minute).to_bytes(3, "big"))


def control(start: float, number: int, value: int, channel: int = 1) -> list[Event]:
    return [(start, bytes([0xAF + channel, number, value]))]


def chunk(kind: bytes, data: bytes) -> bytes:
    return kind + len(data).to_bytes(4, "big") + data


def track(events: list[Event], runs_status: bool = False, end: bytes = b"\0\xFF\x2F\0") -> bytes:
    """With runs_status, a release is a strike of no force, and no status is given twice."""
    data, before, status = b"", 0, 0
    for beats, event in sorted(events, key=lambda timed: timed[0]):
        if runs_status and event[0] < 0xF0:
            event = bytes([event[0] | 0x10]) + event[1:] if event[0] < 0x90 else event
            event, status = event[event[0] == status:], event[0]
        data += quantity(round(beats * BEAT) - before) + event
        before = round(beats * BEAT)
    return chunk(b"MTrk", data + end)


def header(tracks: int, kind: int = 1, division: int = BEAT) -> bytes:
    return chunk(b"MThd", struct.pack(">HHH", kind, tracks, division))


def song(*tracks: list[Event]) -> bytes:
    return header(len(tracks), int(len(tracks) > 1)) + b"".join(map(track, tracks))


def recording(pitch: float, seconds: float, rate: int = 22050, width: int = 2,
              channels: int = 1) -> bytes:
    """A WAV file of a sine."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((channels, width, rate, 0, "NONE", ""))
        for i in range(round(seconds * rate)):
            value = round(math.sin(2 * math.pi * pitch * i / rate) * 0.4 * 256 ** width)
            sound.writeframesraw((value + 128 * (width == 1)).to_bytes(
                width, "little", signed=width > 1) * channels)
    return file.getvalue()
