/* The effects, which play over the music. */
#include "cavern.h"
#include "stomp.h"

/* A CoCo 2 is clearest on high notes, and a CoCo 3 spends less time on low ones. */
#ifdef __COCO3__
enum { LOWERING = 2 };
#else
enum { LOWERING = 1 };
#endif

#define NOTE(sixtieths, wave, hertz, slide, volume, fade)                            \
    {                                                                                \
        sixtieths, WAVE_##wave, (hertz) / LOWERING, (slide) / LOWERING, volume, fade \
    }

const Note jump_sound[] = {NOTE(7, SQUARE, 440, 80, 36, -3), {0}};
const Note gem_sound[] = {NOTE(3, SQUARE, 988, 0, 36, 0), NOTE(6, SQUARE, 1319, 0, 36, -5), {0}};
const Note spring_sound[] = {
    NOTE(3, SQUARE, 400, -60, 48, 0), NOTE(14, SQUARE, 240, 60, 48, -3), {0}};
const Note stomp_sound[] = {NOTE(2, NOISE, 2000, 0, 56, 0), NOTE(6, SQUARE, 420, -55, 56, -6), {0}};
const Note crash_sound[] = {NOTE(8, NOISE, 800, -50, 44, -5), {0}};
const Note camp_sound[] = {NOTE(10, NOISE, 400, 80, 20, 3), NOTE(14, SQUARE, 1047, 0, 40, -3), {0}};
const Note hurt_sound[] = {
    NOTE(6, NOISE, 1800, -150, 63, -3), NOTE(40, SQUARE, 880, -18, 48, -1), {0}};
const Note life_sound[] = {NOTE(5, SQUARE, 659, 0, 44, 0),
                           NOTE(5, SQUARE, 784, 0, 44, 0),
                           NOTE(5, SQUARE, 1047, 0, 44, 0),
                           NOTE(16, SQUARE, 1319, 0, 44, -2),
                           {0}};

const Note *chosen_sound;

void play_chosen_sound(void)
{
#ifdef __COCO3__ /* the others cannot play a recording while the game goes on */
    if (chosen_sound == stomp_sound) {
        play_sample(STOMP_SAMPLE);
        chosen_sound = NULL;
    }
#endif
    if (chosen_sound)
        play_sound(chosen_sound);
    chosen_sound = NULL;
}
