/* All that differs between the machines, and the units that hide it from the rest of the game. */
#ifndef MACHINE_H
#define MACHINE_H

#include <world.h>

/* A unit of time is about what it takes to draw an actor, or to move the camera by a line. A frame
 * has TIME_UNITS for those, and for a step sideways, a letter of status and each animated cell. */

#ifdef __COCO3__

#define MODE (MODE_320_16 | MODE_200_LINES)
enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, LETTER_WIDTH = 8, STATUS_LINES = 9 };
enum { TILE_WIDTH = 16, FIELDS_A_FRAME = 2 };
enum { TIME_UNITS = 14, STEP_TIME = 4, LETTER_TIME = 2, CELL_TIME = 2 };
enum { PAPER = 0, INK = 1, BRIGHT_INK = 2, DIM_INK = 6 }; /* places in each NAME-colours.png */

#else

/* The VDG has no four-colour mode with black. Blue is the darkest that it has, and unlike the
 * colours of MODE_ARTIFACT, these are the same on a Dragon. A pixel is twice as wide as high. */
#define MODE MODE_CG6
enum { SCREEN_WIDTH = 128, SCREEN_HEIGHT = 192, LETTER_WIDTH = 4, STATUS_LINES = 32 };
enum { TILE_WIDTH = 8, FIELDS_A_FRAME = 3 };
enum { TIME_UNITS = 13, STEP_TIME = 5, LETTER_TIME = 3, CELL_TIME = 3 };
enum { PAPER = COLOR_BLUE, INK = COLOR_GREEN, BRIGHT_INK = COLOR_YELLOW };

#endif

enum { VIEW_HEIGHT = SCREEN_HEIGHT - STATUS_LINES };
enum { TILE_HEIGHT = 16, FRAME_RATE = 60 / FIELDS_A_FRAME };

/* The game is described in tiles and seconds. The compiler turns these into whole numbers. */
#define FRAMES(seconds) ((int)((seconds)*FRAME_RATE + 0.5))
#define WIDE(tiles) ((int)((tiles)*TILE_WIDTH))
/* Tiles a second, as a dx or a dy. */
#define ACROSS(speed) SPEED((double)(speed)*TILE_WIDTH / FRAME_RATE)
#define DOWN(speed) SPEED((double)(speed)*TILE_HEIGHT / FRAME_RATE)
/* What a frame adds to a speed that grows by so many tiles a second in each second. */
#define ACROSS_GAIN(rate) ACROSS((double)(rate) / FRAME_RATE)
#define DOWN_GAIN(rate) DOWN((double)(rate) / FRAME_RATE)

#define GRAVITY DOWN_GAIN(42)
#define FASTEST_FALL DOWN(11)
/* A dy to leave the ground with. Half a frame's gravity makes the height the same at any rate. */
#define LEAP(speed) (GRAVITY / 2 - DOWN(speed))

#endif
