/* The host's sound device. */
#ifndef EMU6809_HOST_SPEAKER_H
#define EMU6809_HOST_SPEAKER_H

#include <SDL.h>

#include "emu6809/play/sound_queue.h"

enum { DEVICE_BUFFER = 512 }; /* the samples that the device takes at a time */

/* A zeroed speaker has no device, and is silent. */
typedef struct {
    SDL_AudioDeviceID device;
    SoundQueue queue;
} Speaker;

Speaker speaker_open(void);
void speaker_play(Speaker *speaker, const SoundOutput *sound);

#endif
