/* A map as it was drawn, whether it came from a .tmx file or from CSV. Groups are flattened, and
 * templates are filled in. Lengths are in the map's own pixels. */
#ifndef TOOLS_TMX2GPH_TILEMAP_H
#define TOOLS_TMX2GPH_TILEMAP_H

#include "tools/tmx2gph/tileset.h"

/* The first two are those of world.h. The last is the largest array of a 6809's C. */
enum { MOST_ROWS = 255, LONGEST_SIDE = 16000, LARGEST_LEVEL = 0x7FFF };

/* The top four bits of a tile's number in a file. The diagonal flip is done first. */
enum { FLIP_ACROSS = 8, FLIP_DOWN = 4, FLIP_DIAGONAL = 2, FLIP_SHIFT = 28 };

typedef struct {
    const Tile *tile; /* NULL for none */
    int flips;
} PlacedTile;

typedef struct {
    Location where;
    double x, y, opacity;
    bool is_hidden;
    Properties properties;
    PlacedTile *cells; /* row by row */
} Layer;

typedef struct {
    Location where;
    int id;
    const char *type;
    double x, y, width, height; /* from the top left corner */
    Properties properties;
} MapObject;

typedef struct {
    int first; /* the number that its tile 0 has in the map */
    Tileset *tileset;
} TilesetUse;

typedef VECTOR(TilesetUse) TilesetUses;

typedef struct {
    Location where;
    int columns, rows;
    Size tile;
    bool draws_leftward, draws_upward; /* the order, which matters where tiles overlap */
    int background;                    /* or NO_COLOUR */
    int hidden_count;                  /* of layers and objects */
    Properties properties;
    TilesetUses tilesets;
    VECTOR(Layer) layers; /* from the back */
    VECTOR(MapObject) objects;
} TileMap;

typedef VECTOR(TileMap *) TileMaps;

/* These return NULL after an error. */
TileMap *import_tmx(Importer *importer, const char *path);
TileMap *import_csv(Importer *importer, const char *path, Tileset *tileset);

/* ---- For the readers ---- */

bool check_map_size(Importer *importer, const TileMap *map);
/* The tilesets that a map or a template lists. */
TilesetUses read_tileset_uses(Importer *importer, const Element *owner);
/* What a number in a .tmx file stands for. */
PlacedTile find_placed_tile(Importer *importer, Location where, const TilesetUses *tilesets,
                            uint32_t number);
uint32_t gid_attribute(Importer *importer, const Element *element);
/* The numbers in a <data>, of which there must be `count`. Returns NULL after an error. */
const uint32_t *read_layer_data(Importer *importer, const Element *data, int count);
/* Adds an <object>, unless it is hidden. */
void read_object(Importer *importer, TileMap *map, const Layer *layer, const Element *element);

#endif
