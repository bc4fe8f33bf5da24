/* The sound of a tape. A bit is one cycle of a wave: 1200 Hz for 0 and 2400 Hz for 1, low bit
 * first.
 *
 * The reader follows the signal's middle and its loudness, and times the half waves between
 * crossings. A recording may be upside down, so which half starts a cycle is not known; the right
 * pairing is the one in which the halves of a cycle are most alike. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { ZERO_HERTZ = 1200, ONE_HERTZ = 2400, DIVIDING_HERTZ = 1550 };
enum { WRITTEN_RATE = 48000, SILENCE = 128, LOUDNESS = 110, LOWEST_RATE = 8000 };
enum { INTEGER_SAMPLES = 1, FLOAT_SAMPLES = 3, EXTENSIBLE = 0xFFFE };
enum { RIFF_HEAD_SIZE = 12, CHUNK_HEAD_SIZE = 8, FORMAT_SIZE = 16, SUBFORMAT_AT = 24 };

typedef struct {
    unsigned encoding, channels, rate, sample_size;
    ByteSpan data;
} WavSound;

static uint32_t little_endian(const uint8_t *bytes, unsigned size)
{
    uint32_t value = 0;
    while (size)
        value = value << 8 | bytes[--size];
    return value;
}

/* A chunk that claims more than is there, as a recorder's pipe leaves it, has what is there. */
static ByteSpan find_chunk(ByteSpan file, const char *name)
{
    for (size_t at = RIFF_HEAD_SIZE; at + CHUNK_HEAD_SIZE <= file.size;) {
        const uint8_t *head = file.bytes + at;
        size_t size = little_endian(head + 4, 4), left = file.size - at - CHUNK_HEAD_SIZE;
        size = smaller_size(size, left);
        if (memcmp(head, name, 4) == 0)
            return (ByteSpan){head + CHUNK_HEAD_SIZE, size};
        at += CHUNK_HEAD_SIZE + size + size % 2;
    }
    return (ByteSpan){0};
}

static bool is_playable(const WavSound *sound)
{
    if (sound->encoding == FLOAT_SAMPLES)
        return sound->sample_size == sizeof(float);
    return sound->encoding == INTEGER_SAMPLES && sound->sample_size >= 1 && sound->sample_size <= 4;
}

static bool parse_sound(ImageReader *reader, ByteSpan file, WavSound *sound)
{
    if (file.size < RIFF_HEAD_SIZE || memcmp(file.bytes, "RIFF", 4) != 0 ||
        memcmp(file.bytes + 8, "WAVE", 4) != 0)
        return reader_fail(reader, "not a WAV file: it does not start with RIFF and WAVE");
    ByteSpan format = find_chunk(file, "fmt ");
    if (format.size < FORMAT_SIZE)
        return reader_fail(reader, "the WAV file has no whole 'fmt' chunk");
    *sound = (WavSound){.encoding = little_endian(format.bytes, 2),
                        .channels = little_endian(format.bytes + 2, 2),
                        .rate = little_endian(format.bytes + 4, 4),
                        .sample_size = little_endian(format.bytes + 14, 2) / 8,
                        .data = find_chunk(file, "data")};
    if (sound->encoding == EXTENSIBLE && format.size >= SUBFORMAT_AT + 2)
        sound->encoding = little_endian(format.bytes + SUBFORMAT_AT, 2);
    if (!is_playable(sound) || sound->channels == 0)
        return reader_fail(reader, "the sound is not plain PCM; save it as a 16-bit WAV file");
    if (sound->rate < LOWEST_RATE)
        return reader_fail(reader, "%u samples a second are too few for a tape, which needs %d",
                           sound->rate, LOWEST_RATE);
    return true;
}

/* Full scale is 1. The middle may be anywhere. */
static double sample_level(const WavSound *sound, const uint8_t *sample)
{
    uint32_t bits = little_endian(sample, sound->sample_size) << (32 - 8 * sound->sample_size);
    if (sound->encoding == FLOAT_SAMPLES) {
        float level;
        memcpy(&level, &bits, sizeof level);
        return level;
    }
    bool is_signed = sound->sample_size > 1;
    if (is_signed)
        bits ^= 0x80000000;
    return bits / 2147483648.0 - 1;
}

/* The lengths in samples of the half waves of all the channels mixed. Their signs alternate. */
static IntVector half_waves(Arena *arena, const WavSound *sound)
{
    const double middle_pace = 100.0 / sound->rate, peak_decay = 1 - 200.0 / sound->rate;
    size_t frame_size = sound->channels * sound->sample_size;
    IntVector lengths = {0};
    double middle = 0, peak = 0, sign = 1;
    int length = 0;
    for (size_t at = 0; at + frame_size <= sound->data.size; at += frame_size) {
        double level = -middle;
        for (size_t offset = 0; offset < frame_size; offset += sound->sample_size)
            level += sample_level(sound, sound->data.bytes + at + offset);
        middle += level * middle_pace;
        if (fabs(level) > peak)
            peak = fabs(level);
        else
            peak *= peak_decay;
        length++;
        if (level * sign < -peak / 5) { /* well across, so that hiss does not count */
            PUSH(arena, &lengths, length);
            length = 0;
            sign = -sign;
        }
    }
    return lengths;
}

/* How unlike the halves of the cycles are if one starts at `first`. Silences do not count. */
static uint64_t mismatch(const IntVector *halves, int first, unsigned rate)
{
    uint64_t total = 0;
    for (int i = first; i + 1 < halves->count; i += 2)
        if (halves->items[i] + halves->items[i + 1] < (int)(2 * (rate / ZERO_HERTZ)))
            total += (uint64_t)abs(halves->items[i] - halves->items[i + 1]);
    return total;
}

bool read_wav(ImageReader *reader, ByteSpan file)
{
    WavSound sound = {0};
    if (!parse_sound(reader, file, &sound))
        return false;
    IntVector halves = half_waves(reader->arena, &sound);
    int first = mismatch(&halves, 1, sound.rate) < mismatch(&halves, 0, sound.rate);
    size_t size = (size_t)halves.count / 16 + 1, bit = 0;
    uint8_t *tape = arena_allocate(reader->arena, size);
    for (int i = first; i + 1 < halves.count; i += 2, bit++) {
        uint64_t cycle = (uint64_t)halves.items[i] + (uint64_t)halves.items[i + 1];
        tape[bit / 8] |= (cycle * DIVIDING_HERTZ < sound.rate) << bit % 8;
    }
    return read_cas(reader, (ByteSpan){tape, size});
}

/* Bhaskara's sine, in whole numbers so that every host writes the same file. */
static int arch(int step, int steps)
{
    int product = step * (steps - step);
    return LOUDNESS * 16 * product / (5 * steps * steps - 4 * product);
}

static void add_bit(Buffer *samples, bool bit)
{
    int half = WRITTEN_RATE / (bit ? ONE_HERTZ : ZERO_HERTZ) / 2;
    for (int sign = 1; sign >= -1; sign -= 2)
        for (int i = 0; i < half; i++)
            buffer_add_byte(samples, SILENCE + sign * arch(2 * i + 1, 2 * half));
}

/* The ROM does not listen until the motor has run for half a second. */
static void add_silence(Buffer *samples)
{
    for (int i = 0; i < WRITTEN_RATE / 2; i++)
        buffer_add_byte(samples, SILENCE);
}

static void add_number(Buffer *out, size_t value, int size)
{
    for (int i = 0; i < size; i++)
        buffer_add_byte(out, (int)(value >> 8 * i & 0xFF));
}

void wav_encode(Buffer *out, unsigned rate, unsigned sample_size, const Buffer *samples)
{
    buffer_add_string(out, "RIFF");
    add_number(out, 4 + 2 * CHUNK_HEAD_SIZE + FORMAT_SIZE + samples->size, 4);
    buffer_add_string(out, "WAVEfmt ");
    add_number(out, FORMAT_SIZE, 4);
    add_number(out, INTEGER_SAMPLES, 2);
    add_number(out, 1, 2);                          /* channels */
    add_number(out, rate, 4);                       /* samples a second */
    add_number(out, (size_t)rate * sample_size, 4); /* bytes a second */
    add_number(out, sample_size, 2);                /* bytes a sample */
    add_number(out, (size_t)8 * sample_size, 2);    /* bits a sample */
    buffer_add_string(out, "data");
    add_number(out, samples->size, 4);
    buffer_add(out, samples->bytes, samples->size);
}

bool write_wav(const ImageWriter *writer)
{
    Tape tape = {0};
    if (!tape_of(writer, &tape))
        return false;
    Buffer samples = buffer_new(writer->out->arena);
    EACH(i, &tape) {
        ByteSpan burst = bytes_of_buffer(&tape.items[i]);
        add_silence(&samples);
        for (size_t bit = 0; bit < burst.size * 8; bit++)
            add_bit(&samples, burst.bytes[bit / 8] >> bit % 8 & 1);
    }
    add_silence(&samples);
    wav_encode(writer->out, WRITTEN_RATE, 1, &samples);
    return true;
}
