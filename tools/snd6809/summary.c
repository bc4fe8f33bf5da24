/* The cost is a model of the CoCo 3's timer interrupt, fitted to what bench/music.py measures. */
#include "tools/snd6809/summary.h"

#include <math.h>

/* In percent, at one pulse. Each edge takes an interrupt, and so does each wait of a millisecond.
 */
static double coco3_share(const Arrangement *arrangement, int pulse)
{
    const double cycles = 1789773, edge = 118, wait = 90, waits = 930, ticks = 1.6;
    const double concert_a = 440, silent = 56, highest = 2200;
    double edges = 0;
    for (int voice = VOICE_MELODY; voice <= VOICE_BASS; voice++) {
        const ScoreNote *note = arrangement->heard[voice][pulse];
        double hertz = silent;
        if (note)
            hertz = concert_a * exp2((played_key(arrangement, note) - 69) / 12.0);
        edges += 2 * (hertz > highest ? hertz / 2 : hertz);
    }
    return ticks + 100 * (edges * edge + fmax(0, waits - edges * 0.65) * wait) / cycles;
}

static void add_cost(const Arrangement *arrangement, Buffer *text)
{
    double sum = 0, most = 0;
    for (int pulse = 0; pulse < arrangement->score->end; pulse++) {
        double share = coco3_share(arrangement, pulse);
        sum += share;
        most = fmax(most, share);
    }
    buffer_printf(text, "; about %.0f%% of a CoCo 3, and %.0f%% at its highest notes",
                  sum / arrangement->score->end, most);
}

static void add_channels(const Arrangement *arrangement, Buffer *text)
{
    const Score *score = arrangement->score;
    bool is_used[CHANNELS + 1] = {0};
    EACH(i, &score->notes)
        is_used[score->notes.items[i].channel] = true;
    Buffer list = buffer_new(text->arena);
    for (int channel = 1; channel <= CHANNELS; channel++)
        if (is_used[channel])
            buffer_add_item(&list, ",", "%d", channel);
    buffer_printf(text, "; %d of the %d notes of channels %s", arrangement->notes_taken,
                  score->notes.count, list.bytes);
    if (arrangement->melody)
        buffer_printf(text, "; melody %d", arrangement->melody);
    if (arrangement->melody && arrangement->voices > VOICE_BASS)
        buffer_printf(text, ", bass %d", arrangement->bass);
}

void summarize(const Arrangement *arrangement, Buffer *text)
{
    buffer_printf(text, "%.1f seconds", score_seconds(arrangement->score, arrangement->score->end));
    add_channels(arrangement, text);
    add_cost(arrangement, text);
}
