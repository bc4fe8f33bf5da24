/* The Level of world.h: a map's cells, and its objects as places. */
#ifndef TOOLS_TMX2GPH_LEVEL_H
#define TOOLS_TMX2GPH_LEVEL_H

#include "tools/tmx2gph/stacks.h"

/* What all the levels of one header share. */
typedef struct {
    Names types, keys;
} Vocabulary;

bool collect_vocabulary(Importer *importer, const TileMaps *maps, Vocabulary *vocabulary);

/* The stacks of the cells have their numbers. After an error, the bytes mean nothing. */
Buffer encode_level(Importer *importer, const Vocabulary *vocabulary, const TileMap *map,
                    Stack *const *cells, Size cell);

#endif
