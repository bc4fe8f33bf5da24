/* A sample, on a machine that has to count its cycles to play one. The tune goes on unheard. */
#include "../player.h"

/* Takes a sample from its rate on. */
void _idle_sample(const uint8_t *bytes);

static void connect(bool is_on)
{
    (void)is_on;
}

static const Output bare_dac = {.connect = connect};

void play_sample(const unsigned char *sample)
{
    stop_sound();
    if (*sample != SAMPLE_TAG)
        return;
    uint8_t flags = _mask_clock();
    _sample_output = &bare_dac;
    _choose_output();
    _restore_clock(flags);
    _idle_sample(sample + 1);
    if (_sample_output)
        _silence_voice();
}
