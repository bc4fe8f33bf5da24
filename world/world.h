/* A scrolling world: a map of tiles far larger than the screen, with cwriter's actors over it.
 *
 * The calls are the same on a CoCo 1 or 2, a Dragon and a CoCo 3. Positions count pixels from the
 * top left of the map, and so do the x and y of every actor.
 *
 *     static unsigned char room[VIEW_ROOM(32, 160)];
 *     static Slot slots[16];
 *
 *     set_mode(MODE_CG6, PAGE_A, PAGE_B);
 *     start_cwriter(slots, 16);
 *     use_tiles(tiles);
 *     start_world(level, 32, STATUS_BELOW, room, sizeof room);
 *     Actor *hero = add_actor(HERO, 16, 100);
 *     while (!key_held(KEY_BREAK)) {
 *         prcall();
 *         follow_actor(hero);
 *         show_world(2);
 *     }
 */
#ifndef WORLD_H
#define WORLD_H

#include <cwriter.h>

/* ---- Data. It holds no pointers, so a file has the same bytes, with words high byte first ---- */

enum { TILE_SET_MARK = 0x5431, LEVEL_MARK = 0x4C31 }; /* "T1" and "L1" */

/* After this come a byte of flags for each tile, then the animations, and then the pictures: tile
 * after tile, row by row. A CoCo 3 is quickest if tile 0 is the commonest and has one colour. */
typedef struct {
    unsigned mark;                 /* TILE_SET_MARK */
    unsigned count;                /* of tiles, 1 to 256 */
    unsigned char width;           /* in bytes: 1, 2 or 4; on a CoCo 3, 2, 4 or 8 */
    unsigned char height;          /* in lines: 4, 8 or 16 */
    unsigned char depth;           /* bits in a pixel, as the mode has: 1, 2 or 4 */
    unsigned char animation_count; /* at most MOST_ANIMATIONS */
    unsigned char palette[16];     /* on a CoCo 3, for the program to give to set_palette */
} TileSet;

enum {
    TILE_SOLID = 0x01,    /* it stops a box from every side */
    TILE_PLATFORM = 0x02, /* it stops only a box that comes down on its top */
    TILE_OWN_FLAGS = 0xFC /* these bits are the program's */
};

/* A run of tiles that take each other's place in turn, wherever one of them is in the map. The runs
 * are in order, and follow each other with no gap up to the last tile of the set. */
typedef struct {
    unsigned char first, count;
    unsigned char fields; /* the ticks for which each is shown, 1 to 255 */
} Animation;

enum { MOST_ANIMATIONS = 16 };

/* After this come the cells, a tile number for each, row by row. Then come a Place that stands for
 * the level itself, the other places, and a byte of 0. */
typedef struct {
    unsigned mark;          /* LEVEL_MARK */
    unsigned columns, rows; /* at most 255 rows, and 16,000 pixels each way */
} Level;

/* Something that is placed in a level. After this come its properties, each as a key from 1 to 255,
 * the size of the value, and the value: a word, or text and its 0. */
typedef struct {
    unsigned char type; /* 1 to 255, with meanings that are the program's */
    unsigned char size; /* in bytes, with the properties */
    int x, y;           /* the top left corner */
    int width, height;
} Place;

/* ---- Starting ---- */

/* Makes a tile set ready to be drawn. Call it after set_mode, and again if its pictures change.
 * The set must last while it is in use. A CoCo 3 does not need it afterwards, since it keeps the
 * tiles in blocks of its own; there the set may also lie where map_block has put it. */
void use_tiles(const TileSet *set);

typedef enum { STATUS_ABOVE, STATUS_BELOW } StatusSide;

/* The room that start_world needs for a view of so many bytes a line and so many lines. */
#ifdef __COCO3__
#define VIEW_ROOM(bytes_per_line, lines) 1
#else
#define VIEW_ROOM(bytes_per_line, lines) ((bytes_per_line) * (((lines) + 45) & ~15) + 200)
#endif

/* Starts to show a level, which must be in RAM, since its cells are changed in place. It and the
 * room must last until stop_world or the next start_world. The status area is cleared to zeros, and
 * the rest of the page is the view, which the level must fill. The camera is at the top left. Call
 * it after start_cwriter and use_tiles.
 *
 * This and use_tiles end the program with a message if they cannot do as they are asked. */
void start_world(Level *level, unsigned char status_lines, StatusSide side, void *room,
                 unsigned size);

/* Clears the pages, and gives them back to ordinary drawing. A CoCo 3 frees the blocks that
 * start_world took. The tiles stay ready. */
void stop_world(void);

/* What start_world has set up. A program may change the last seven, and reads the rest. */
typedef struct {
    int x, y;                    /* the camera: what is at the top left of the view */
    int view_width, view_height; /* in pixels */
    int width, height;           /* of the map, in pixels */
    unsigned columns, rows;
    unsigned char column_shift, row_shift; /* x >> column_shift is the column that holds x */
    unsigned char step;                    /* world.x is a multiple of so many pixels */

    int lead_x, lead_y; /* how far right of and below an actor the camera aims; 0 at first */
    unsigned char slack_x, slack_y; /* how far follow_actor lets an actor stray from the middle */
    unsigned char speed_x, speed_y; /* the most that it moves the camera: one step, and 4 lines */
    unsigned char most_changes; /* the most cells that animation changes in a frame: 5 at first */
} World;

extern World world;

/* ---- Objects that are kept out of the program's memory ---- */

typedef struct {
    const Object *frame; /* what to give an actor */
#ifdef __COCO3__
    unsigned char reserved[13];
#endif
} KeptObject;

/* Fills in `kept` for so many frames of a sheet. The VDG's machines just point to each.
 *
 * A CoCo 3 compiles them into spare blocks, and does not need the sheet afterwards, which may lie
 * where map_block has put it. So plain frames will do, of up to 32 lines and 512 bytes of pixels.
 * They are drawn as quickly as compiled ones, and more so at the sides of the view. What stands in
 * for them has their links and sizes, but serves only a world's actors, and not masks_touch. Call
 * it after set_mode, and before start_world takes the spare blocks. */
void keep_objects(KeptObject *kept, const Object *first, unsigned char count);
/* Frees the blocks of all that were kept, which no actor may then have. */
void forget_objects(void);

/* ---- A frame ---- */

/* Moves the animations on by so many ticks, and brings the hidden page up to date. It takes the
 * place of cwriter(), whose backgrounds and set_overlaps do not apply. */
void draw_world(unsigned char fields);

/* draw_world, then flip_pages, whose result it returns. It takes the place of display(). */
unsigned char show_world(unsigned char fields);

/* ---- The camera. It never looks past the edge of the map ---- */

/* x is rounded down to a step. A long way costs as much as drawing the whole view. */
void set_camera(int x, int y);
/* Puts an actor in the middle of the view at once. */
void center_actor(const Actor *actor);
/* Moves the camera toward an actor that has strayed from the middle. Sideways, it then goes on
 * until it has caught up, since a step now and then would shake the actor. Up and down, it goes the
 * faster the further that has strayed. Call it every frame. */
void follow_actor(const Actor *actor);
/* Whether a point is in the view, or within `margin` pixels of it. */
_Bool in_view(int x, int y, int margin);

/* ---- The status area ---- */

/* Between these two, COLORLIB draws on the status area as if that were the whole page. Draw only
 * within the box that was given: the smaller it is, the quicker. What is drawn stays. */
void open_status(int x, int y, int width, int height);
void close_status(void);

/* ---- Tiles ---- */

/* Gives 0 outside the map, and the first of its run for a tile that is animated. */
unsigned char world_tile(int column, int row);
/* Does nothing outside the map. */
void set_world_tile(int column, int row, unsigned char tile);
/* The flags of the tile at a pixel. To the left and right of the map all is TILE_SOLID, and above
 * and below it nothing has flags. */
unsigned char flags_at(int x, int y);

/* ---- Boxes, which tiles stop ---- */

typedef struct {
    int x, y;                    /* the top left corner */
    unsigned char width, height; /* in pixels, 1 to 192 */
} Box;

enum { HIT_LEFT = 1, HIT_RIGHT = 2, HIT_CEILING = 4, HIT_FLOOR = 8 };

/* The tile that last stopped a box, or that find_tile last found. */
typedef struct {
    int column, row;
    unsigned char flags;
} TileHit;

extern TileHit tile_hit;

/* Moves a box across and then down, by any distance, as far as the tiles let it. Returns the HIT_
 * bits of the sides that were stopped. Unless dy is negative, a box that ends standing on something
 * has HIT_FLOOR too. */
unsigned char move_box(Box *box, int dx, int dy);

/* The same for the move that prcall has just made: call it first in the actor's procedure. `body`
 * is the part of the actor that tiles stop, counted from its corner. dx and dy are left alone. */
unsigned char block_actor(Actor *actor, const Box *body);

/* Whether a box overlaps a tile that has one of these flags. tile_hit says which was the first. */
_Bool find_tile(const Box *box, unsigned char flags);
/* The same for the body of an actor. */
_Bool actor_on_tile(const Actor *actor, const Box *body, unsigned char flags);

/* ---- Places ---- */

/* The place that stands for the level itself, and has its properties. */
const Place *level_place(const Level *level);
/* The place after this one, or NULL. A loop over all starts at next_place(level_place(level)). */
const Place *next_place(const Place *place);
/* A property, or `otherwise` if the place lacks it. */
int place_number(const Place *place, unsigned char key, int otherwise);
const char *place_text(const Place *place, unsigned char key, const char *otherwise);

#endif
