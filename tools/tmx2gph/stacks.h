/* Flattens the layers. A stack is all that lies in one cell, and equal stacks are kept once. From
 * here on, lengths are in the pixels of the output. */
#ifndef TOOLS_TMX2GPH_STACKS_H
#define TOOLS_TMX2GPH_STACKS_H

#include "tools/tmx2gph/flags.h"

enum { OPAQUE = 255 };

static inline Pixel opaque_pixel(int rgb)
{
    return (Pixel){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, OPAQUE};
}

/* A tile as it lies over a cell. It has no padding, so that its bytes can be compared. */
typedef struct {
    const Tile *tile;
    int x, y; /* from the cell's corner */
    Size size;
    int flips, opacity;
} Stamp;

typedef struct {
    VECTOR(Stamp) stamps; /* from the back */
    int background;       /* or NO_COLOUR */
    int flags;
    Location where; /* the map that first has it, or the tile that is named */
    int column, row;
    int uses;

    /* What draw_stack adds. */
    Picture picture; /* the frames, one under another */
    int frame_count, sixtieths;

    int number; /* of the tile that it becomes */
} Stack;

typedef struct {
    Importer *importer;
    Size cell;
    const Names *flags;
    VECTOR(Stack *) list;
    Map by_contents;
    int work; /* stamps laid and drawn */
} Stacks;

/* A length in the map's pixels, of which `from` make a cell, where `to` do. */
int rescale(double length, int from, int to);

/* Returns the stack of each cell, row by row; or NULL. */
Stack **stack_map(Stacks *stacks, const TileMap *map);
/* The stack of a cell of the map that held only this tile. */
Stack *stack_tile(Stacks *stacks, const TileMap *map, const Tile *tile);

/* Counts work, and refuses what would take long. */
bool spend_work(Stacks *stacks, Location where, int64_t stamps);

/* `key` is a colour that is transparent in every picture, or NO_COLOUR. */
bool draw_stack(Stacks *stacks, Stack *stack, int key);

#endif
