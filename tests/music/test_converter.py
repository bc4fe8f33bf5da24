"""snd6809. Its tunes are read here as docs/music.md defines them."""
import math
import random

from tests.harness import Case
from tests.music import midi
from tests.music.midi import control, line, meta, note, song, tempo

UNIT = 1 / 15340
DRUMS = {0x70: "hat", 0x71: "kick", 0x72: "snare"}


def codes(tune, at):
    """A voice's codes, each with its word, with repeats spelt out and for ever."""
    end = resume = None
    while True:
        if at == end:
            at, end = resume, None
        code, word = tune[at], int.from_bytes(tune[at + 1:at + 3], "big")
        if code == 0x76:
            assert end is None
            resume, end, at = at + 4, at + 1 - word + tune[at + 3], at + 1 - word
            continue
        yield code, word
        at += {0x75: 3, 0x77: 1 - word}.get(code, 1)


def read_voice(tune, voice, turns=1):
    """[start, end, key or drum] in pulses; the pulses in all; and the seconds."""
    notes, now, seconds, pulse, length = [], 0, 0, 0, None
    for code, word in codes(tune, int.from_bytes(tune[2 + 2 * voice:4 + 2 * voice], "big")):
        if code >= 0x80:
            length = code
        elif code == 0x75:
            pulse = word * UNIT
        elif code == 0x77:
            turns -= 1
            if not turns:
                return notes, now, seconds
        elif not 0x60 <= code < 0x70:
            pulses = length % 64 + 1
            if code < 0x73:
                notes.append([now, None, DRUMS.get(code, 36 + code // 16 * 12 + code % 16)])
            if code != 0x73:
                notes[-1][1] = now + pulses - (length >> 6 & 1)
            now, seconds = now + pulses, seconds + pulses * pulse


class ConverterCase(Case):
    def convert(self, data, *options):
        self.command("snd6809", "--binary", *options, self.write("in", data), "-o", "out")
        return (self.folder / "out").read_bytes()

    def keys(self, data, *options):
        tune = self.convert(data, *options)
        return [[key for _, _, key in read_voice(tune, voice)[0]] for voice in range(tune[1])]

    def refusal(self, data, *options, status=1):
        done = self.command("snd6809", *options, self.write("in", data), "-o", "no.h",
                            status=status)
        self.assertFalse((self.folder / "no.h").exists())
        return done.stderr


MELODY, BASS = [72, 74, 76, 77, 79, 77, 76, 71], [48, 43]
PARTS = (tempo(0, 100), line(MELODY, 0.5), line(BASS, 2, 2))


class Files(ConverterCase):
    def test_every_way_to_save_a_song_gives_one_tune(self):
        plain, tracks = song(*PARTS), [midi.track(part) for part in PARTS]
        clutter = (meta(0, 1, b"text " * 60) + meta(0.25, 0x7F, b"") + [(0, b"\xF0\3\x7E\x7F\xF7")]
                   + [(1, b"\xF7\1\xF8"), (1, b"\xC0\5"), (1, b"\xD0\5"), (1, b"\xE0\0\x40")])
        forms = {
            "format 0": song(sum(PARTS, [])),
            "running status": midi.header(1, 0) + midi.track(sum(PARTS, []), True),
            "clutter": midi.header(1, 0) + midi.track(sum(PARTS, clutter), True),
            "no ends": midi.header(3) + b"".join(midi.track(part, end=b"") for part in PARTS),
            "other chunks": midi.header(3) + midi.chunk(b"XFIH", b"abc").join(tracks) + b"\x1A" * 9,
            "long header": midi.chunk(b"MThd", plain[8:14] + b"\0\0") + plain[14:],
            "RIFF": b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + plain,
        }
        tune = self.convert(plain)
        self.assertEqual(self.keys(plain), [MELODY, BASS])
        for name, data in forms.items():
            self.assertEqual(self.convert(data), tune, name)

    def test_time_may_be_in_frames(self):
        data = midi.header(1, 0, 0xE728) + midi.track(tempo(0, 30) + line([60, 62], 1000 / 480))
        self.assertAlmostEqual(read_voice(self.convert(data), 0)[2], 2, delta=0.01)

    def test_damage_is_named_with_its_place(self):
        head, whole = midi.header(1), song(*PARTS)
        for data, message in (
                (whole[:-5], "track 3 is cut short, at byte"),
                (whole[:10], "the header is cut short"),
                (midi.header(1, 2) + whole[14:], "other than 0 or 1"),
                (midi.header(0), "from 1 to 256 tracks"),
                (midi.header(1, 1, 0) + whole[14:], "gives a beat no length"),
                (head + midi.chunk(b"MTrk", b"\0\x40\x40"), "no status, at byte 23"),
                (head + midi.chunk(b"MTrk", b"\0\x90\x40\x80"), "above 127"),
                (head + midi.chunk(b"MTrk", b"\x80" * 5), "more than four bytes"),
                (head + midi.chunk(b"MTrk", b"\0\xF4"), "does not belong"),
                (song(meta(0, 0x51, b"\0\0\0")), "impossible tempo"),
                (song(tempo(0, 90)), "there are no notes"),
                (song(note(0, 50000, 60)), "may last up to 30 minutes"),
                (whole + bytes(1 << 20), "up to 1 MB"),
                (b"", "neither a MIDI file nor a WAV file")):
            self.assertIn(message, self.refusal(data))

    def test_no_damage_is_fatal(self):
        chance, whole = random.Random(1), song(meta(0, 0x58, b"\3\2\0\0") + PARTS[0], *PARTS[1:])
        for _ in range(60):
            data = bytearray(whole)
            for _ in range(2):
                data[chance.randrange(4, len(data))] = chance.choice([0, 127, 128, 255, 0xF7, 0x51])
            done = self.command("snd6809", self.write("in", bytes(data)), status=None)
            self.assertIn("in: error: " if done.returncode else "IN_TUNE: ", done.stderr)

    def test_bad_options(self):
        for option in "--voices=5", "--melody=x", "--channels=1,", "--name=2x", "--rate=9":
            self.assertIn(option.split("=")[0], self.refusal(song(*PARTS), option, status=2))
        self.assertIn("channel 5 has no notes", self.refusal(song(*PARTS), "--melody=5"))
        self.assertIn("no notes on those channels", self.refusal(song(*PARTS), "--channels=7"))
        self.assertIn("is for a WAV file", self.refusal(song(*PARTS), "--rate=low"))
        self.assertIn("are for a MIDI file", self.refusal(midi.recording(440, 0.1), "--voices=1"))
        self.assertIn("input itself", self.command("snd6809", "in", "-o", "in", status=1).stderr)

    def test_a_header_has_the_same_bytes_whatever_the_file_is_called(self):
        tune = self.convert(song(*PARTS))
        self.command("snd6809", self.write("1 ??*\n.MID", song(*PARTS)), "-o", "t.h")
        self.simulate('#include "t.h"\n#include "t.h"\n#include <string.h>\n'
                      f"const unsigned char bytes[] = {{{str(list(tune))[1:-1]}}};\n"
                      "int main(void) { return memcmp(bytes, MUSIC_1______TUNE, sizeof bytes); }",
                      "-Wall", "-Werror")


class Arranging(ConverterCase):
    CHORDS = [event for beat in range(4) for key in (60, 64, 67) for event in note(beat, 1, key, 2)]
    BAND = (line(BASS, 2, 1), CHORDS, line(MELODY, 0.5, 5), line([36, 42, 38, 42], 1, 10, gate=0.1),
            line([42] * 4, 1, 10, gate=0.1))

    def test_the_melody_comes_first_then_the_bass(self):
        self.assertEqual(self.keys(song(*self.BAND)),
                         [MELODY, BASS, [67] * 4, ["kick", "hat", "snare", "hat"]])
        self.assertEqual(self.keys(song(*self.BAND[:3]))[2:], [[67] * 4, [64] * 4])

    def test_a_bass_instrument_is_preferred(self):
        band = song(line(MELODY, 0.5), line([50, 52], 2, 2), [(0, b"\xC2\x21")] + line([55], 4, 3))
        self.assertEqual(self.keys(band), [MELODY, [55], [50, 52]])

    def test_the_user_may_choose(self):
        band = song(*self.BAND)
        self.assertEqual(self.keys(band, "--melody=2", "--bass=5", "--voices=2"),
                         [[67] * 4, MELODY])
        self.assertEqual(self.keys(band, "--channels=2"), [[key] * 4 for key in (67, 60, 64)])
        self.assertEqual(self.keys(band, "--channels=1", "--transpose=-12"), [[36, 43]])

    def test_a_held_melody_is_not_cut_by_the_other_hand(self):
        piano = line([76, 0, 79, 74], 2) + line([48, 55, 52, 55] * 4, 0.5)
        self.assertEqual(self.keys(song(piano)), [[76, 79, 74], [48, 55, 52, 55] * 4])

    def test_legato_notes_are_no_chord(self):
        self.assertEqual(self.keys(song(line(MELODY, 1, gate=1.1))), [MELODY])

    def test_another_channel_fills_a_long_rest(self):
        self.assertEqual(self.keys(song(line(MELODY, 1), line([65, 69], 2, 2, 8)), "--voices=1"),
                         [MELODY + [65, 69]])

    def test_the_pedal_holds_a_note_until_it_is_lifted(self):
        events = control(0, 64, 127) + line([72, 67], 1, gate=0.25) + control(2.5, 64, 0)
        self.assertEqual(read_voice(self.convert(song(events + note(3, 1, 60))), 0)[0],
                         [[0, 24, 72], [24, 60, 67], [72, 96, 60]])

    def test_notes_of_one_pitch_are_parted(self):
        again = [(0, b"\x90\x3C\x40"), (1, b"\x90\x3C\x40"), (1, b"\x80\x3C\0"), (2, b"\x80\x3C\0")]
        for events in line([60, 60], 1), again:
            self.assertEqual(read_voice(self.convert(song(events)), 0)[0],
                             [[0, 23, 60], [24, 47, 60]])

    def test_the_tempo_changes_within_a_note(self):
        tune = self.convert(song(tempo(0, 120) + tempo(1, 60) + tempo(7, 240), note(0, 8, 60)))
        notes, _, seconds = read_voice(tune, 0)
        self.assertEqual(len(notes), 1)
        self.assertAlmostEqual(seconds, 0.5 + 6 + 0.25, delta=0.01)

    def test_it_fills_its_last_bar_and_loops_from_the_marker(self):
        waltz = meta(0, 0x58, b"\3\2\x18\x08") + meta(6, 6, b"Loop")
        waltz += line([60, 62, 64, 65], 1, start=3)
        notes, pulses, _ = read_voice(self.convert(song(waltz)), 0, turns=2)
        self.assertEqual([(start // 24, key) for start, _, key in notes],
                         [(0, 60), (1, 62), (2, 64), (3, 65), (6, 65)])
        self.assertEqual(pulses, 9 * 24)

    def test_random_phrases_come_back_whole_and_small(self):
        chance = random.Random(2)
        phrases = [[(chance.randrange(36, 108), chance.choice([1, 6, 8, 12, 65, 100]))
                    for _ in range(30)] for _ in range(4)]
        events, wanted, now = [], [], 0
        for key, pulses in sum(chance.choices(phrases, k=30), []):
            events += note(now / 24, pulses / 24, key)
            wanted.append((now, key))
            now += pulses
        tune = self.convert(song(events))
        self.assertEqual([(start, key) for start, _, key in read_voice(tune, 0)[0]], wanted)
        self.assertLess(len(tune), len(wanted) * 0.6)


class Samples(ConverterCase):
    def test_any_wav_gives_its_pitch_and_length_at_full_swing(self):
        for rate, options, form in ((3496, [], (44100, 2, 2)),
                                    (4661, ["--rate=medium"], (8000, 1, 1)),
                                    (6991, ["--rate=high"], (48000, 3, 1))):
            sample = self.convert(midi.recording(500, 0.2, *form), *options)
            self.assertEqual((sample[0], round(13983 / sample[1]) // 9, sample[-2:]),
                             (ord("S"), rate // 9, b"\4\0"))
            levels = sample[2:-33]
            self.assertAlmostEqual(len(levels) / rate, 0.2, delta=0.002)
            rises = sum(a < 64 <= b for a, b in zip(levels, levels[1:]))
            self.assertTrue(math.isclose(rises, 100, abs_tol=1), rises)
            self.assertTrue(min(levels) <= 8 and 120 <= max(levels) <= 128)

    def test_what_cannot_be_used_is_named(self):
        sound = midi.recording(500, 0.2)
        self.assertIn("silent", self.refusal(midi.recording(0, 0.1)))
        self.assertIn("cannot be read", self.refusal(sound[:30]))
        self.assertIn("more than 32767 bytes", self.refusal(midi.recording(100, 10, 1000, 1)))
        for data, warning in ((sound[:2000], "shorter than its header says"),
                              (midi.recording(2500, 0.1), "above 1748 Hz, and is lost")):
            self.assertIn(warning, self.command("snd6809", self.write("in", data)).stderr)
