/* Tunes and sampled effects, as snd6809 makes them from MIDI and WAV files. docs/music.md says what
 * each machine makes of them, and at what cost. The effects of <colorlib.h> play over a tune. */
#ifndef MUSIC_H
#define MUSIC_H

#include <colorlib.h>

typedef enum { MUSIC_ONCE, MUSIC_LOOP } MusicEnding;

/* Returns at once, and takes the place of the tune that was playing. The bytes must stay where they
 * are meanwhile. Bytes that are no tune give silence. */
void play_music(const unsigned char *tune, MusicEnding ending);
void stop_music(void);
/* The tune keeps its place. Pause it before using the disk, which stops the clock. */
void pause_music(void);
void resume_music(void);
/* True also while it is paused. */
_Bool music_playing(void);

/* Gives the tune the whole CPU, and so all four voices, for so many ticks, or with 0 until it ends.
 * Returns true, and at once, if a key or a button goes down. */
_Bool wait_for_music(unsigned fields);

/* How much of each field the melody and the effects take while the program runs, from 0 to 90
 * percent, besides the time that it waits. A CoCo 3 and the chip have no need of it. */
void set_music_share(unsigned char percent);
enum { USUAL_MUSIC_SHARE = 20 };
/* A larger share for the first field of each note, which makes its pitch clearer. It starts as 0.
 */
void set_music_attack(unsigned char percent);

/* From now on, plays on the SN76489 of a Games Master Cartridge: in slot 1 to 4 of a Multi-Pak, or
 * CHIP_IN_PORT. No program can find the chip, and a disk controller in its place takes the notes
 * for commands, so ask the player. use_music_dac goes back. */
void use_music_chip(unsigned char slot);
void use_music_dac(void);
enum { CHIP_IN_PORT = 0 };

/* Takes the place of the effect that was playing. A CoCo 3 returns at once and mixes the sample
 * with the tune. Other machines return when it has been played. */
void play_sample(const unsigned char *sample);
_Bool sample_playing(void);

#ifdef __COCO3__
/* The same for one that lies in blocks from take_blocks, so many bytes from the start of this. */
void play_far_sample(int block, unsigned offset);
#endif

#endif
