/* The TileSet of world.h, made from the stacks of all the maps. */
#ifndef TOOLS_TMX2GPH_TILES_H
#define TOOLS_TMX2GPH_TILES_H

#include "tools/png2gph/sheet.h"
#include "tools/tmx2gph/stacks.h"

typedef struct {
    Buffer bytes;
    int count, animation_count;
    int width; /* in bytes */
} EncodedTiles;

/* Whether world.h allows tiles of this size in the mode. */
bool check_tile_size(Importer *importer, Location where, const VideoMode *mode, Size size);

/* Draws the stacks, merges those that come out equal, and gives each its number. */
bool encode_tiles(Stacks *stacks, const SheetOptions *colours, EncodedTiles *tiles);

#endif
