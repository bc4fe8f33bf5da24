/* The byte of flags that each tile has. A flag is a property that is true or false. */
#ifndef TOOLS_TMX2GPH_FLAGS_H
#define TOOLS_TMX2GPH_FLAGS_H

#include "tools/tmx2gph/names.h"
#include "tools/tmx2gph/tilemap.h"

/* The flags that are the program's own, each with its bit as its number. They come from the layers,
 * and from all the tiles of the tilesets that are drawn. */
Names collect_flags(Importer *importer, const TileMaps *maps);

int flags_of_properties(Importer *importer, const Names *flags, const Properties *properties);
int flags_of_tile(Importer *importer, const Names *flags, const Tile *tile);

#endif
