"""What each machine makes of a tune, an effect and a sample, heard in emu6809's sound."""
import random
import re
from itertools import accumulate

from tests.harness import dumped
from tests.music import midi
from tests.music.checks import BEEP_HERTZ, CHORDS, FAR_SAMPLE, LOOP, ONCE, SECONDS, MusicCase
from tests.music.midi import hertz

COCO3 = "--target=coco3"
HELD = midi.song(midi.note(0, 8, 76), midi.note(0, 8, 48, 2))


class Titles(MusicCase):
    def test_four_voices_on_every_machine(self):
        for flags, options in (([], []), (["--target=dragon"], []), (["-mcpu=6309"], []),
                               ([COCO3], ["--pal"])):
            with self.subTest(flags):
                self.build(ONCE + "return wait_for_music(0) || music_playing()", *flags)
                self.check_tune(self.listen(*options), 4)

    def test_a_cartridge_has_them_too(self):
        self.build(ONCE + "wait_for_music(0)", output="p.ccc")
        self.check_pitches(self.listen(fields=30, program="p.ccc"), 0.05, *map(hertz, CHORDS[0]))

    def test_a_snare_is_a_short_noise(self):
        for output in "", "use_music_chip(CHIP_IN_PORT);":
            self.build(output + ONCE + "wait_for_music(0)",
                       tune=midi.song(midi.note(3, 1, 60), midi.note(0, 1, 38, 10)))
            edges = self.listen("--gmc=0", fields=30).edges
            self.assertAlmostEqual(edges[-1], 3 / 48, delta=0.01)
            self.assertGreater(len({round((b - a) * 8200) for a, b in zip(edges, edges[1:])}), 6)

    def test_only_a_new_press_ends_the_wait(self):
        self.build(LOOP + "wait_fields(9); unsigned start = field_count;"
                   "if (wait_for_music(20) || field_count - start - 20 > 1) return 1;"
                   "while (!wait_for_music(7)); return field_count - start")
        for press in "B", "right,32,32,fire":
            self.write("input", f"1 A\n50\n70 {press}\n")
            done = self.emu("--headless", "--frames=200", "--input=input", "p.elf", status=None)
            self.assertIn(int(re.search(r" B=(..)", done.stdout)[1], 16), range(58, 63))


class InPlay(MusicCase):
    def test_the_melody_is_whole_in_a_program_that_waits(self):
        self.build(ONCE + "wait_fields(999)")
        for options in [], ["--pal"]:
            self.check_tune(self.listen(*options), 1)

    def test_a_busy_program_has_it_in_every_field_and_in_time(self):
        self.build(ONCE + "toil(999)")
        for options, rate in ([], 59.92), (["--pal"], 49.97):
            heard = self.listen(*options)
            self.check_tempo(heard)
            self.assertLess(heard.longest_gap(0, 0.98), 0.95 / rate)
            self.check_pitches(heard, 0.05, *(hertz(76) + rate * i for i in (-1, 0, 1)))

    def test_the_program_chooses_the_cost(self):
        def work(set_up):
            self.build(f"{set_up}; unsigned turns = 0, start = field_count;"
                       "while (field_count - start < 60) turns++; *(unsigned *)0x1DA = turns",
                       tune=midi.song(midi.line([72, 76] * 4, 0.5)))
            done = self.emu("--headless", "--frames=99", "--dump=1DA:2", "p.elf")
            return int.from_bytes(dumped(done.stdout), "big")
        alone = work("wait_fields(1)")
        for set_up, cost in (("", 20), ("set_music_share(0);", 0), ("set_music_share(50);", 50),
                             ("set_music_share(0); set_music_attack(90);", 90 / 15)):
            self.assertAlmostEqual(100 - 100 * work(set_up + LOOP) / alone, cost + 3.5, delta=2)

    def test_an_effect_and_a_sample_take_the_melodys_place(self):
        self.build(ONCE + "wait_fields(20); play_tone(300, 20); wait_fields(40);"
                   "play_sample(BEEP_SAMPLE); wait_fields(999)", tune=HELD)
        heard = self.listen(fields=110)
        for start, pitch in (0.4, 300), (0.72, hertz(76)), (1.05, BEEP_HERTZ), (1.4, hertz(76)):
            self.check_pitches(heard, start, pitch)

    def test_it_loops_pauses_and_stops(self):
        self.build(LOOP + "wait_fields(69); pause_music(); play_tone(500, 1); wait_fields(60);"
                   "resume_music(); wait_fields(120); stop_music(); wait_fields(20);"
                   "return music_playing()")
        heard = self.listen(fields=400)
        self.assertAlmostEqual(heard.onsets()[-1], SECONDS + 1, delta=0.02)
        self.assertAlmostEqual(heard.edges[-1], 249 / 59.92, delta=0.03)

    def test_bytes_that_are_no_tune_give_silence(self):
        self.build("play_music(BEEP_SAMPLE, MUSIC_LOOP); play_sample(THE_TUNE); wait_fields(2);"
                   "return music_playing() || sample_playing()")
        self.assertIn("returned", self.emu("--headless", "p.elf").stdout)

    def test_a_program_without_music_links_none(self):
        for flags in [], [COCO3, "-mcpu=6309"]:
            self.build("play_tone(440, 9); stop_sound()", "-Wl,-Map=map", *flags)
            self.assertNotRegex((self.folder / "map").read_text(), r"libmusic|mixer|timer_voice")


class Coco3(MusicCase):
    GAME = """set_mode(MODE_320_16, PAGE_A, PAGE_B);
        for (int i = 0;; i++) {
            fill_box(i & 127, i & 63, 150, 120, i & 15);
            if (joystick_x(JOYSTICK_LEFT) != 21 || joystick_y(JOYSTICK_LEFT) != 42 ||
                read_controls() != STICK_RIGHT)
                return 1;
            flip_pages(1);
        }"""
    STICKS = "--joy=left,21,42", "--joy=right,63,32"

    def test_two_voices_go_on_while_it_draws_and_reads_the_sticks(self):
        for flags, options in ([], []), (["-mcpu=6309"], []), ([], ["--pal"]):
            with self.subTest(flags + options):
                self.build(ONCE + self.GAME, COCO3, *flags)
                self.check_tune(self.listen(*self.STICKS, *options), 2)

    def test_a_sample_is_mixed_with_them_and_an_effect_replaces_the_second(self):
        self.build(ONCE + "toil(6); play_sample(BEEP_SAMPLE); if (!sample_playing()) return 1;"
                   "toil(24); if (sample_playing()) return 2; toil(15); play_tone(300, 15);"
                   "toil(30); static const Note hiss[] = {{15, WAVE_NOISE, 900, 0, 20}, {0}};"
                   "play_sound(hiss); toil(99)", COCO3, tune=HELD)
        heard, melody, bass = self.listen(fields=110), hertz(76), hertz(48)
        for start, *pitches in ((0.12, melody, bass, BEEP_HERTZ), (0.5, melody, bass),
                                (0.76, melody, 300), (1.01, melody, bass), (1.26, melody)):
            self.check_pitches(heard, start, *pitches)

    def test_a_far_sample_plays_across_blocks_while_it_draws(self):
        for offset, flags in (7500, []), (8191, ["-mcpu=6309"]):
            self.build(ONCE + FAR_SAMPLE % {"offset": offset} + self.GAME, COCO3, *flags, tune=HELD)
            heard = self.listen(*self.STICKS, fields=50)
            self.check_pitches(heard, 0.1, hertz(76), hertz(48), BEEP_HERTZ)
            self.check_pitches(heard, 0.4, hertz(76), hertz(48))

    def test_no_interrupt_outlives_the_program(self):
        """BASIC then waits with FIRQ unmasked, and its vector must be as it was."""
        def ending(body):
            self.build(body, COCO3)
            return self.emu("--headless", "--frames=30", "--dump=FEF4:3", "--log-access=FF90:20",
                            "p.elf", status=None)
        vector = dumped(ending("").stdout)
        reset = '__asm__("orcc #$50\\n sta $FFDE\\n clr $FF90\\n jmp [$FFFE]")'
        for way_out in "", reset:
            done = ending(LOOP + FAR_SAMPLE % {"offset": 0} + "toil(3);" + way_out)
            stored = dict(re.findall(r"write (FF..) (..)", done.stderr))
            self.assertEqual((dumped(done.stdout), stored["FF90"], stored["FF91"], stored["FF93"]),
                             (vector, "CC", "00", "00"))
            self.assertEqual([stored[f"FFA{slot}"] for slot in "9AD"], ["30", "31", "3D"])


class Cartridge(MusicCase):
    def test_three_voices_go_on_whatever_the_program_does(self):
        self.build("use_music_chip(CHIP_IN_PORT);" + ONCE + "toil(999)", output="p.ccc")
        self.check_tune(self.listen(program="p.ccc"), 3)
        self.build("use_music_chip(2);" + ONCE + "wait_for_music(0)", COCO3)
        self.check_tune(self.listen("--gmc=2", "--pal"), 3)

    def test_an_effect_takes_the_third_and_a_sample_the_dac(self):
        self.build("use_music_chip(CHIP_IN_PORT);" + ONCE + "play_tone(500, 15); toil(30);"
                   "play_sample(BEEP_SAMPLE); toil(99)", "--target=dragon",
                   tune=midi.song(*(midi.note(0, 8, key, channel)
                                    for channel, key in enumerate((76, 48, 57), 1))))
        heard, chord = self.listen("--gmc=0", fields=70), [hertz(76), hertz(48), hertz(57)]
        for start, pitches in ((0.02, [*chord[:2], 500]), (0.28, chord), (0.55, [BEEP_HERTZ]),
                               (0.86, chord)):
            self.check_pitches(heard, start, *pitches)

    def test_random_phrases_reach_it_note_for_note_and_loop(self):
        chance = random.Random(3)
        phrases = [[(key, chance.choice([2, 3, 6, 70])) for key in chance.sample(range(48, 90), 6)]
                   + [(47, 2)] for _ in range(3)]
        notes = [(99, 24)] + sum(chance.choices(phrases, k=8), [])
        starts = list(accumulate((pulses for _, pulses in notes), initial=0))
        events = midi.tempo(0, 299.6) + midi.meta(1, 6, b"loop")
        events += midi.meta(starts[-1] / 24, 6, b"loopEnd")
        for start, (key, pulses) in zip(starts, notes):
            events += midi.note(start / 24, pulses / 24, key)
        self.build("use_music_chip(CHIP_IN_PORT);" + LOOP + "for (;;) wait_fields(1)",
                   tune=midi.song(events))
        log = self.emu("--headless", "--gmc=0", f"--frames={starts[-1] * 3 // 4}",
                       "--log-access=FF41:1", "p.elf").stderr
        sent = re.findall(r"(\d+) write FF41 8(.).*\n.* FF41 (..)", log)
        starts = starts[:-1] + [start + starts[-1] - 24 for start in starts[1:]]
        self.assertGreater(len(sent), len(notes) + 7)
        for (cycle, low, high), (key, _), start in zip(sent, notes + notes[1:], starts):
            self.assertAlmostEqual(int(high + low, 16), 125000 / hertz(key), delta=1.5)
            seconds = (int(cycle) - int(sent[0][0])) / 894886
            self.assertAlmostEqual(seconds, start / 24 * 60 / 299.6, delta=0.0125)

    def test_the_way_out_silences_it_and_leaves_the_disk_its_ports(self):
        self.build("use_music_chip(1);" + LOOP + "toil(9)")
        done = self.emu("--headless", "--gmc=1", "--log-access=FF41:1", "--dump=FF7F:1", "p.elf")
        self.assertEqual(re.findall(r"write FF41 (..)", done.stderr)[-4:], ["9F", "BF", "DF", "FF"])
        self.assertEqual(dumped(done.stdout), b"\xFF")

    def test_the_emulator_refuses_what_has_no_room(self):
        self.build("", output="p.ccc")
        self.assertIn("no Multi-Pak", self.emu("--headless", "--gmc=1", "p.ccc", status=1).stderr)
        self.build("", output="p.dsk")
        self.assertIn("no disk", self.emu("--headless", "--gmc=0", "p.dsk", status=1).stderr)


STORM = """#include <music.h>
#include "tune.h"
static void call_something(void)
{
    static const Note zap[] = {{2, WAVE_NOISE, 3000, -900, 9, 9}, {2, 0, 8000, -99, 9}, {0}};
    static const unsigned char click[] = {'S', 2, 64, 128, 4, 64, 4, 0};
    static unsigned char state;
    switch ((state = state * 77 + 13) / 23) {
    case 0: case 1: play_music(THE_TUNE, state & 1); break;
    case 2: stop_music(); break;
    case 3: pause_music(); break;
    case 4: resume_music(); break;
    case 5: play_sound(zap); break;
    case 6: play_tone(state & 1, 1); break;
    case 7: stop_sound(); break;
    case 8: use_music_chip(CHIP_IN_PORT); break;
    case 9: use_music_dac(); break;
    default: play_sample(click);
    }
}
void storm(void)
{
    set_clock_hook(call_something);
    for (unsigned char turn = 0; field_count < TICKS; turn++) {
        call_something();
        if (turn % 32 == 0)
            turn & 32 ? wait_fields(1) : (void)wait_for_music(2);
    }
    set_clock_hook(0);
    use_music_dac(), stop_sound(), stop_music(), wait_fields(20);
}
"""


class Races(MusicCase):
    def test_calls_at_any_moment_and_from_the_hook_leave_it_whole(self):
        for flags, voices in ([], 1), ([COCO3], 2):
            self.build("void storm(void); storm();" + ONCE + "wait_fields(999)", *flags,
                       "-DTICKS=120", self.write("storm.c", STORM), tune=HELD)
            heard = self.listen("--gmc=0", fields=170)
            self.check_pitches(heard, heard.onsets(0.25)[-1], *map(hertz, (76, 48)[:voices]))
