/* A field's samples on their way to SDL's queue. */
#include "emu6809/host/speaker.h"

Speaker speaker_open(void)
{
    SDL_AudioSpec wanted = {
        .freq = SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_BUFFER};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        return (Speaker){0};
    Speaker speaker = {.device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0)};
    SDL_PauseAudioDevice(speaker.device, false);
    return speaker;
}

void speaker_play(Speaker *speaker, const SoundOutput *sound)
{
    int16_t samples[LONGEST_REFILL];
    if (!speaker->device)
        return;
    int queued = (int)(SDL_GetQueuedAudioSize(speaker->device) / sizeof *samples);
    int count = sound_queue_refill(&speaker->queue, queued, sound, samples);
    SDL_QueueAudio(speaker->device, samples, count * sizeof *samples);
}
