"""Music in MAME's sound passes the checks that it passes in emu6809's, and the two chips agree."""
from tests.music.checks import BEEP_HERTZ, FAR_SAMPLE, ONCE, MusicCase
from tests.music.ear import Recording, cents

# Each setting lasts a quarter of a second. Voice 0 plays a period of 200, then changes its high
# bits alone, and its volume by a second byte. Then comes the noise as a pulse, at a fixed rate and
# at voice 2's; a period of 0; and white noise.
SETTINGS = ("0x90, 0x88, 0x0C", "0x05", "0x90, 0x03", "0x9F, 0xE0, 0xF0",
            "0xC8, 0x00, 0xE3", "0xFF, 0xA0, 0x00, 0xB0", "0xBF, 0xE6, 0xF0")
RAW = "*(char *)0xFF03 |= 8; *(char *)0xFF23 |= 8;" + "".join(
    "".join(f"*(volatile char *)0xFF41 = {byte};" for byte in setting.split(", "))
    + "wait_fields(15);" for setting in SETTINGS)


class Music(MusicCase):
    def listen_to_mame(self, program, *options, fields=190):
        self.mame(program, f"--frames={fields}", "--audio=mame.wav", *options)
        return Recording(self.folder / "mame.wav")

    def test_four_voices_through_the_dac(self):
        self.build(ONCE + "wait_for_music(999)", output="p.bin")
        self.check_tune(self.listen_to_mame("p.bin"), 4)

    def test_two_voices_and_a_sample_by_the_timer(self):
        self.build(ONCE + "toil(175); stop_music(); toil(10); play_sample(BEEP_SAMPLE); toil(24);"
                   + FAR_SAMPLE % {"offset": 7500} + "toil(999)", "--target=coco3", output="p.bin")
        heard = self.listen_to_mame("p.bin", "--machine=coco3", fields=240)
        self.check_tune(heard, 2)
        for start in 3.15, 3.58:
            self.check_pitches(heard, start, BEEP_HERTZ)

    def test_three_voices_on_the_chip_in_a_multi_pak(self):
        self.build("use_music_chip(2);" + ONCE + "toil(999)", output="p.bin")
        self.check_tune(self.listen_to_mame("p.bin", "--gmc=2"), 3)

    def test_the_chips_agree(self):
        self.build(RAW + "wait_fields(999)", output="p.ccc")
        both = self.listen(program="p.ccc", fields=110), self.listen_to_mame("p.ccc", fields=110)
        for i in range(len(SETTINGS)):
            ours, theirs = (heard.pitches(i / 4 + 0.03)[0] for heard in both)
            self.assertLess(abs(cents(ours, theirs)), 3, (i, ours, theirs))
            ours, theirs = (heard.loudness(i / 4 + 0.03) / heard.loudness(0.03) for heard in both)
            self.assertAlmostEqual(ours, theirs, delta=0.05, msg=i)
