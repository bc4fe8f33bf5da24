/* From the files of some maps to one tile set and a level for each. */
#ifndef TOOLS_TMX2GPH_CONVERT_H
#define TOOLS_TMX2GPH_CONVERT_H

#include "tools/tmx2gph/level.h"
#include "tools/tmx2gph/tiles.h"

typedef struct {
    StringVector maps;
    StringVector companions; /* maps that are read only for the names in them */
    StringVector images;     /* each FILE or TILESET=FILE */
    const char *tileset;     /* for CSV maps; or NULL */
    const char *palette;     /* or NULL */
    Size tile;               /* zeros, unless it was asked for */
    SheetOptions colours;
} ConvertOptions;

typedef struct {
    TileMaps maps;
    Size cell;
    EncodedTiles tiles;
    Buffer *levels; /* by map */
    Names flags, named_tiles;
    Vocabulary vocabulary;
} Converted;

bool is_csv(const char *path);

/* A CSV map needs a tileset, or else one image and the size of a tile. */
bool convert_maps(Importer *importer, const ConvertOptions *options, Converted *converted);

#endif
