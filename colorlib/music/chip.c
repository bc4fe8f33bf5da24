/* The SN76489 of a Games Master Cartridge as an output: three tones, and a noise for the last
 * voice. */
#include "player.h"

enum { CHIP = 0xFF41, MULTI_PAK = 0xFF7F, PORT_SLOT_BITS = 0x03 };
enum { LATCH = 0x80, VOICE_SHIFT = 5, VOLUME = 0x10, SILENT = 15, WHITE_NOISE = 4 };
enum { LONGEST_PERIOD = 0x3FF };

/* The chip counts at 4 MHz / 16, and a period is half a wave. */
#define COUNTS 125000
#define PERIOD(hertz) (unsigned)(COUNTS / (hertz) + 0.5)
static const unsigned periods[] = SEMITONES(PERIOD);

static uint8_t slot;
static unsigned sent[VOICES]; /* pitches */

/* The chip takes 8 microseconds over a byte, which is less than a call. A Multi-Pak has the disk
 * controller's ports back at once. */
static __attribute__((noinline)) void send(uint8_t byte)
{
    if (slot == CHIP_IN_PORT) {
        PORT(CHIP) = byte;
        return;
    }
    uint8_t slots = PORT(MULTI_PAK);
    PORT(MULTI_PAK) = (slots & ~PORT_SLOT_BITS) | (slot - 1);
    PORT(CHIP) = byte;
    PORT(MULTI_PAK) = slots;
}

static void connect(bool is_on)
{
    (void)is_on;
    for (unsigned *pitch = sent; pitch != sent + VOICES; pitch++)
        *pitch = 0;
    for (uint8_t latch = LATCH; latch; latch += 1 << VOICE_SHIFT)
        send(latch | VOLUME | SILENT);
}

/* The noise has three rates, which are like tones with periods of 32, 64 and 128. */
static void send_noise(unsigned period)
{
    uint8_t byte = LATCH | LAST_VOICE << VOICE_SHIFT | WHITE_NOISE;
    if (period > 45)
        byte++;
    if (period > 90)
        byte++;
    send(byte);
}

/* What is too low for the chip goes up by octaves. */
static void send_tone(uint8_t latch, unsigned period)
{
    while (period > LONGEST_PERIOD)
        period >>= 1;
    send(latch | (period & 15));
    send(period >> 4);
}

static void sound(const Tone *tone)
{
    /* By level, in steps of 2 dB. */
    static const uint8_t attenuations[] = {SILENT, 12, 9, 7, 6, 5, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0};
    uint8_t latch = LATCH | tone->voice << VOICE_SHIFT, step = tone->level / LEVEL_STEP;
    if (tone->voice == LAST_VOICE && !tone->wave) {
        step = 0;
    } else if (tone->pitch != sent[tone->voice]) {
        sent[tone->voice] = tone->pitch;
        if (tone->voice == LAST_VOICE)
            send_noise(tone->pitch);
        else
            send_tone(latch, tone->pitch);
    }
    if (step < sizeof attenuations)
        latch |= attenuations[step];
    send(latch | VOLUME);
}

static const Output chip = {.pitches = periods,
                            .voices = VOICES,
                            .effect_voice = LAST_VOICE - 1,
                            .dividend = &(const uint32_t){COUNTS * STEP_PER_HERTZ},
                            .multiplexer = CONTROL_LINE,
                            .connect = connect,
                            .sound = sound,
                            .tick = _fade_parts};

void use_music_dac(void)
{
    uint8_t flags = _mask_clock();
    _chosen_output = NULL;
    _choose_output();
    _restore_clock(flags);
}

void use_music_chip(unsigned char new_slot)
{
    uint8_t flags = _mask_clock();
    use_music_dac();
    slot = new_slot;
    _chosen_output = &chip;
    _choose_output();
    _restore_clock(flags);
}
