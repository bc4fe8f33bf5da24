"""A tune and the checks of how it is played, which emu6809's sound and MAME's must both pass."""
from tests.harness import Case
from tests.music import midi
from tests.music.ear import Recording, cents

# Two chords of half a second. Then short notes, a quarter of a second apart and then a fifth.
CHORDS = ((76, 48, 66, 57), (84, 55, 70, 62))
ONSETS = [0, *(1.25 + 0.25 * i for i in range(3)), *(2 + 0.2 * i for i in range(5))]
SECONDS = 3
TUNE = midi.song(
    midi.tempo(0, 120) + midi.tempo(4, 150) + midi.meta(6.5, 6, b"loopEnd"),
    midi.line([81] * 8, 0.5, start=2.5, gate=0.5),
    *(midi.line(keys, 1, channel) for channel, keys in enumerate(zip(*CHORDS), 1)))

PROGRAM = """#include <music.h>
#include <string.h>
#include "tune.h"
#include "beep.h"
static volatile unsigned char work[8];
/* Works, and never waits. */
static void toil(unsigned fields)
{
    for (unsigned start = field_count; field_count - start < fields;)
        for (int i = 0; i < 7; i++)
            work[i] += work[i + 1] * 3;
}
int main(void) { %s; return 0; }
"""
BEEP_HERTZ = 1000
ONCE, LOOP = (f"play_music(THE_TUNE, MUSIC_{ending});" for ending in ("ONCE", "LOOP"))


# Puts the sample across two blocks, with its head split between them if the offset is 8191.
FAR_SAMPLE = """int block = take_blocks(2);
    memcpy((char *)map_block(block) + %(offset)d, BEEP_SAMPLE, sizeof BEEP_SAMPLE);
    map_block(take_blocks(2)); play_far_sample(block, %(offset)d);"""


class MusicCase(Case):
    def build(self, body: str, *flags: object, tune: bytes = TUNE, output: str = "p.elf") -> None:
        self.command("snd6809", "--name=the", "--melody=1", self.write("tune.mid", tune),
                     "-o", "tune.h")
        self.command("snd6809", self.write("beep.wav", midi.recording(BEEP_HERTZ, 0.3, 8000)),
                     "-o", "beep.h")
        self.cc(*flags, self.write("p.c", PROGRAM % body), "-o", output)

    def listen(self, *options: object, fields: int = 190, program: str = "p.elf") -> Recording:
        self.done = self.emu("--headless", f"--frames={fields}", "--audio=p.wav", *options, program)
        return Recording(self.folder / "p.wav")

    def check_pitches(self, heard: Recording, start: float, *wanted: float) -> None:
        """To a tenth of a semitone."""
        pitches = heard.pitches(start, len(wanted))
        for pitch, hertz in zip(pitches, sorted(wanted)):
            self.assertLess(abs(cents(pitch, hertz)), 10, (pitches, wanted))

    def check_tempo(self, heard: Recording) -> None:
        """Each note comes at the tick that is nearest to its time."""
        onsets = heard.onsets()[:len(ONSETS)]
        self.assertEqual(len(onsets), len(ONSETS), onsets)
        for onset, wanted in zip(onsets, ONSETS):
            self.assertAlmostEqual(onset, wanted, delta=0.0125, msg=onsets)

    def check_tune(self, heard: Recording, voices: int) -> None:
        for i, chord in enumerate(CHORDS):
            self.check_pitches(heard, 0.5 * i + 0.05, *map(midi.hertz, chord[:voices]))
        self.check_tempo(heard)
        self.assertLess(heard.longest_gap(0, 0.98), 0.005)
