"""Measures pitch, timing and gaps in a WAV file, from emu6809 or from MAME."""
import cmath
import math
import wave
from functools import cache
from pathlib import Path

SIZE = 2048


@cache
def turns(size: int) -> list[complex]:
    return [cmath.exp(-2j * math.pi * i / size) for i in range(size // 2)]


def fourier(values: list[complex]) -> list[complex]:
    if len(values) == 2:
        return [values[0] + values[1], values[0] - values[1]]
    even = fourier(values[::2])
    odd = [value * turn for value, turn in zip(fourier(values[1::2]), turns(len(values)))]
    return [a + b for a, b in zip(even, odd)] + [a - b for a, b in zip(even, odd)]


def cents(pitch: float, wanted: float) -> float:
    return 1200 * math.log2(pitch / wanted)


class Recording:
    """Times are in seconds from the first sound that lasts, which leaves out a lone click."""

    def __init__(self, path: Path) -> None:
        with wave.open(str(path)) as sound:
            self.rate, channels = sound.getframerate(), sound.getnchannels()
            data = memoryview(sound.readframes(sound.getnframes())).cast("h")
        self.values = list(map(sum, zip(*(data[i::channels] for i in range(channels)))))
        steps = [abs(b - a) for a, b in zip(self.values, self.values[2:])]
        least = max(steps) // 12
        edges = [i / self.rate for i, step in enumerate(steps) if step > least]
        first = next(i for i, edge in enumerate(edges)
                     if any(0.001 < later - edge < 0.005 for later in edges[i:i + 50]))
        self.start = edges[first]
        self.edges: list[float] = [edge - self.start for edge in edges[first:]]

    def pitches(self, start: float, count: int = 1) -> list[float]:
        """The strongest peaks in about a fifth of a second, from the lowest up."""
        stride = 4
        first = round((self.start + start) * self.rate)
        sums = [sum(self.values[i:i + stride]) for i in range(first, first + SIZE * stride, stride)]
        mean = sum(sums) / SIZE
        spectrum = fourier([complex((value - mean) * math.sin(math.pi * i / SIZE) ** 2)
                            for i, value in enumerate(sums)])
        power = [math.log(abs(value) + 1) for value in spectrum[:SIZE // 2]]
        peaks = [i for i in range(14, len(power) - 1) if power[i - 1] < power[i] >= power[i + 1]]
        found = []
        for i in sorted(peaks, key=lambda i: -power[i])[:count]:
            low, middle, high = power[i - 1:i + 2]
            place = i + (low - high) / (low - 2 * middle + high) / 2
            found.append(place * self.rate / stride / SIZE)
        return sorted(found)

    def loudness(self, start: float) -> float:
        """The standard deviation, over a fifth of a second."""
        first = round((self.start + start) * self.rate)
        values = self.values[first:first + self.rate // 5]
        mean = sum(values) / len(values)
        return math.sqrt(sum((value - mean) ** 2 for value in values) / len(values))

    def onsets(self, silence: float = 0.04) -> list[float]:
        """Where sound begins after so long without."""
        return [0.0] + [b for a, b in zip(self.edges, self.edges[1:]) if b - a > silence]

    def longest_gap(self, start: float, end: float) -> float:
        edges = [start, *(edge for edge in self.edges if start < edge < end), end]
        return max(b - a for a, b in zip(edges, edges[1:]))
