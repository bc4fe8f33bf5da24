/* The caves. To add one, draw it in Tiled, and list it here, in caves.c and in the Makefile. */
#ifndef CAVES_H
#define CAVES_H

#include "forge.h"
#include "grotto.h"
#include "ice.h"
#include "mine.h"

#define EACH_CAVE(DO) DO(MINE) DO(GROTTO) DO(ICE) DO(FORGE)
enum { CAVE_COUNT = 4 };

/* These have the same numbers in every cave's header. */
#define FLAG(name) MINE_FLAG_##name
#define TYPE(name) MINE_TYPE_##name
#define KEY(name) MINE_KEY_##name

typedef struct {
    const char *name, *hint;
    const char *tiles, *level, *tune; /* files */
    unsigned char fire_tile;
} Cave;

extern const Cave caves[CAVE_COUNT];

#endif
