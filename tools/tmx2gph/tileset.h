/* Tiled's tilesets: one picture that is a grid of tiles, or a picture for each tile. No picture is
 * read until one of its tiles is drawn. */
#ifndef TOOLS_TMX2GPH_TILESET_H
#define TOOLS_TMX2GPH_TILESET_H

#include "tools/tmx2gph/properties.h"

typedef struct {
    int width, height;
} Size;

typedef struct Tileset Tileset;

typedef struct {
    int id, milliseconds;
} TileFrame;

typedef struct {
    Location where;
    Tileset *tileset;
    int id;
    const char *type; /* or NULL */
    Properties properties;
    VECTOR(TileFrame) frames;
    const Element *element; /* in a collection of pictures; else NULL */
    const char *picture;    /* there, its path */
} Tile;

struct Tileset {
    Location where;
    const char *name;
    Size tile;
    int margin, spacing;
    int offset_x, offset_y;
    const char *alignment;    /* of objects */
    bool fills_cell;          /* its tiles are drawn at the size of the map's */
    const char *picture;      /* a path; NULL for a collection */
    const char *replacement;  /* the path of a picture with the same grid, to draw from; or NULL */
    int key;                  /* the colour that is transparent, or NO_COLOUR */
    bool is_drawn;            /* some tile layer uses it */
    VECTOR(Tile *) described; /* the tiles that the file says something about */
    Map tiles;                /* by id */
};

/* Where the pixels of a tile are. */
typedef struct {
    const Picture *picture;
    int key;
    int left, top;
    Size size;
} TileArt;

/* These return NULL after an error. The element holds a tileset, or names a file that does. */
Tileset *read_tileset(Importer *importer, const Element *element);
Tileset *import_tileset(Importer *importer, Location where, const char *path);
/* For a picture that is nothing but tiles. */
Tileset *tileset_of_picture(Importer *importer, const char *path, Size tile);

/* Whether the tileset has such a tile is not known until tile_art is asked. */
Tile *tile_numbered(Importer *importer, Tileset *tileset, int id);
/* Its `name` property, or NULL. */
const char *tile_name(const Tile *tile);
/* In the pixels of the map, whatever picture replaces the tileset's. */
Size tile_size(Importer *importer, const Tile *tile);
/* `where` is the place that uses the tile. */
bool tile_art(Importer *importer, Location where, const Tile *tile, TileArt *art);

#endif
