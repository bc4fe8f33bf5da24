/* COLORLIB: the screen, clock, keyboard, joysticks and sound of a Color Computer or a Dragon.
 * With --target=coco3 the modes are the GIME's, and docs/coco3.md says what else differs.
 *
 * There is nothing to open or close. A program links only what it calls, and when it ends the
 * machine is put back as BASIC had it. Positions count pixels of the mode from the top left, and
 * whatever falls outside the page is left out. */
#ifndef COLORLIB_H
#define COLORLIB_H

/* ---- Modes and pages ---- */

#ifdef __COCO3__

/* By pixels across and colours. Each has 192 lines, unless one of the last two is added. */
typedef enum {
    MODE_128_4 = 0x09,
    MODE_128_16 = 0x12,
    MODE_160_4 = 0x0D,
    MODE_160_16 = 0x16,
    MODE_256_2 = 0x08,
    MODE_256_4 = 0x11,
    MODE_256_16 = 0x1A,
    MODE_320_2 = 0x0C,
    MODE_320_4 = 0x15,
    MODE_320_16 = 0x1E,
    MODE_512_2 = 0x10,
    MODE_512_4 = 0x19,
    MODE_640_2 = 0x14,
    MODE_640_4 = 0x1D,

    MODE_200_LINES = 0x20,
    MODE_225_LINES = 0x60
} Mode;

/* A slot of the palette, by the colour that set_mode puts in it. A mode of four colours has the
 * first four, and one of two shows all but COLOR_BLACK as COLOR_WHITE. */
typedef enum {
    COLOR_BLACK,
    COLOR_WHITE,
    COLOR_RED,
    COLOR_BLUE,
    COLOR_GREEN,
    COLOR_YELLOW,
    COLOR_CYAN,
    COLOR_MAGENTA,
    COLOR_ORANGE,
    COLOR_BROWN,
    COLOR_PINK,
    COLOR_SKY,
    COLOR_DARK_BLUE,
    COLOR_DARK_GREEN,
    COLOR_DARK_GREY,
    COLOR_GREY,
    COLOR_BUFF = COLOR_WHITE
} Color;

/* Pages lie outside the program's addresses, so these only name them. page_line reaches the bytes.
 */
#define PAGE_A ((unsigned char *)0x200)
#define PAGE_B ((unsigned char *)0x400)
#define PAGE_C ((unsigned char *)0x600)
#define PAGE_D ((unsigned char *)0x800)

#else

typedef enum {
    MODE_TEXT,     /* 32x16 characters, and points as in MODE_SG4; 512 bytes */
    MODE_SG4,      /* 64x32, 8 colours and black; 512 bytes */
    MODE_SG6,      /* 64x48, blue, red and black; 512 bytes */
    MODE_SG8,      /* 64x64, 8 colours and black; 2,048 bytes */
    MODE_SG12,     /* 64x96, the same; 3,072 bytes */
    MODE_SG24,     /* 64x192, the same; 6,144 bytes */
    MODE_CG1,      /* 64x64, green, yellow, blue and red; 1,024 bytes */
    MODE_CG2,      /* 128x64, the same; 2,048 bytes */
    MODE_CG3,      /* 128x96, the same; 3,072 bytes */
    MODE_CG6,      /* 128x192, the same; 6,144 bytes */
    MODE_RG1,      /* 128x64, green on black; 1,024 bytes */
    MODE_RG2,      /* 128x96, the same; 1,536 bytes */
    MODE_RG3,      /* 128x192, the same; 3,072 bytes */
    MODE_RG6,      /* 256x192, the same; 6,144 bytes */
    MODE_ARTIFACT, /* MODE_RG6 as a television shows it: black, blue, orange and buff. x runs to
                      255, but is rounded down to even so that the colours stay put */

    /* Add this for the other colour set: buff for green, cyan for yellow, magenta for blue and
     * orange for red. It gives orange text, and leaves the 8 colours of semigraphics alone. */
    MODE_CSS = 0x20
} Mode;

/* A two-colour mode shows all but black as its one colour. The others that lack a colour take its
 * twin from the other set. */
typedef enum {
    COLOR_GREEN,
    COLOR_YELLOW,
    COLOR_BLUE,
    COLOR_RED,
    COLOR_BUFF,
    COLOR_CYAN,
    COLOR_MAGENTA,
    COLOR_ORANGE,
    COLOR_BLACK,
    COLOR_WHITE = COLOR_BUFF
} Color;

/* 6,144 bytes each, set aside only if the program names them. A page may start at any multiple of
 * 512, so PAGE_A and PAGE_A + 3072 are two pages of MODE_CG3. PAGE_A is BASIC's graphics memory,
 * which lies lower in a machine without a disk, so it is not a constant. */
extern unsigned char _page0[], _page1[];
#define PAGE_A (*(unsigned char *)0x19 == 0x1E ? (unsigned char *)0x600 : _page0)
#define PAGE_B _page1
/* The 512 bytes of BASIC's own screen. */
#define TEXT_PAGE ((unsigned char *)0x400)

#endif

/* What set_mode has set up. A program may change `page` and `object_height`, and reads the rest. */
typedef struct {
    unsigned char *page;          /* where drawing goes: with two pages, the hidden one */
    unsigned char *pages[2];      /* the same page twice if there is only one */
    int width, height;            /* in pixels */
    int object_height;            /* objects are cut off here, to spare a status line below */
    unsigned size;                /* of a page, in bytes */
    unsigned char bytes_per_line; /* 16 or 32; on a CoCo 3, up to 160 */
    unsigned char pixel_shift;    /* x >> pixel_shift is the byte that holds x */
    unsigned char mode;           /* a Mode, with whatever was added to it */
} Video;

extern Video video;

/* Clears the pages, shows the first and draws on the second. With NULL for `second`, drawing goes
 * to the page on show. */
void set_mode(Mode mode, void *first, void *second);

/* Shows a page from the next tick of the clock on. It does not wait. */
void setscrn(const void *page);

/* Ends a frame: waits until `fields` ticks have passed since the last flip (1 for 60 frames a
 * second, 2 for 30), shows the page just drawn, and turns drawing to the other one. Returns the
 * number of ticks by which the frame was late. */
unsigned char flip_pages(unsigned char fields);

/* ---- The clock: a tick as each field of the picture ends ---- */

/* The ticks in a second: 60, or 50 on a machine for PAL television. */
unsigned char field_rate(void);

/* Counts the ticks. It is BASIC's TIMER. */
#define field_count (*(const volatile unsigned *)0x112)

void wait_fields(unsigned fields);

/* Has the clock interrupt call `hook` at every tick; NULL for none. It may read input and start
 * sounds, but not draw or wait. */
void set_clock_hook(void (*hook)(void));

/* ---- Drawing, on video.page, in every mode ---- */

void clear_page(Color color);
void draw_point(int x, int y, Color color);
/* Outside the page this is COLOR_BLACK. */
Color read_point(int x, int y);
/* Both ends are drawn. */
void draw_line(int x0, int y0, int x1, int y1, Color color);
void draw_box(int x, int y, int width, int height, Color color);
void fill_box(int x, int y, int width, int height, Color color);
/* The radius counts lines. The circle is round on the screen even where pixels are not square. */
void draw_circle(int x, int y, int radius, Color color);
void fill_circle(int x, int y, int radius, Color color);

/* A byte of pixels that all have this colour, for a program that writes to the page itself. */
unsigned char color_byte(Color color);

/* A byte of MODE_SG4, SG8, SG12 or SG24. The blocks are 8 top left, 4 top right, 2 bottom left
 * and 1 bottom right. */
#define SEMIGRAPHIC(color, blocks) (0x80 | (color) << 4 | (blocks))

/* Draws ASCII from space to '_', and lower case as upper. Each character is one byte wide, so x is
 * rounded down to a byte, and TEXT_HEIGHT lines high. Text and semigraphics modes use the machine's
 * own cells of 32x16, dark on green, or inverse if `paper` is COLOR_BLACK; MODE_SG6 has none. */
void draw_text(int x, int y, const char *text, Color ink, Color paper);
/* The last `digits` digits (1 to 5) of a number, with leading zeros. */
void draw_number(int x, int y, unsigned number, unsigned char digits, Color ink, Color paper);
enum { TEXT_HEIGHT = 8 };

/* ---- Objects, in the CG and RG modes and MODE_ARTIFACT ---- */

/* Four words. After them come, row by row, an image byte and a mask byte for each byte of width:
 * the screen becomes (screen & mask) | image. png2gph makes objects, and can compile them. */
typedef struct Object {
    const struct Object *link; /* png2gph: the next frame, and from the last the first */
    int number;                /* png2gph: which frame this is, from 0 */
    unsigned char compiled;    /* 0 in a plain object */
    unsigned char width;       /* in bytes, 1 to 63 */
    unsigned height;           /* in lines, 1 to 255 */
} Object;

/* What lies just before a compiled object. The manual of png2gph describes it. */
typedef struct {
    unsigned write_limit, erase_limit;
    const unsigned char *erase[8], *wipe[8], *write[8];
} ObjectCode;

/* Writes an object, plain or compiled, with its top left corner at any pixel. `object` is an
 * Object, or an array laid out as one. The mode gives the size of a pixel and the page's height. */
void writeobj(void *screen, int bytes_per_line, int x, int y, const void *object);
/* Sets to zero the bits that the object's mask does not keep. */
void eraseobj(void *screen, int bytes_per_line, int x, int y, const void *object);

/* A call that names its object has the way into compiled code worked out as it is compiled, for
 * about 70 bytes. (writeobj)(...) is always a plain call. The names with _ are not for programs. */
#if defined __OPTIMIZE__ && !defined __OPTIMIZE_SIZE__ && !defined __COCO3__
static __inline__ __attribute__((always_inline)) void
_draw_named(_Bool writes, unsigned char *screen, int stride, int x, int y, const Object *object)
{
    const ObjectCode *code = (const ObjectCode *)object - 1;
    unsigned char tag = object->compiled, across = x, down = y;
    if (!tag || (tag & 0x7F) != stride ||
        (unsigned)x >= (writes ? code->write_limit : code->erase_limit) ||
        (unsigned)y > 255 - object->height ||
        (unsigned char)(down + object->height) > (unsigned char)video.object_height) {
        (writes ? writeobj : eraseobj)(screen, stride, x, y, object);
        return;
    }
    screen += down * (tag & 0x7F);
    screen += (unsigned char)(tag & 0x80 ? across >> 2 : across >> 3);
    ((void (*)(int, unsigned char *))(writes ? code->write : code->erase)[across & 7])(0, screen);
}

#define writeobj(screen, stride, x, y, object)                                    \
    (__builtin_constant_p(object)                                                 \
         ? _draw_named(1, (void *)(screen), stride, x, y, (const void *)(object)) \
         : writeobj(screen, stride, x, y, object))
#define eraseobj(screen, stride, x, y, object)                                    \
    (__builtin_constant_p(object)                                                 \
         ? _draw_named(0, (void *)(screen), stride, x, y, (const void *)(object)) \
         : eraseobj(screen, stride, x, y, object))
#endif

/* Builds a plain object that shows up to 63 characters, in TEXT_OBJECT_SIZE(length) bytes. */
Object *make_text_object(void *room, const char *text, Color ink, Color paper);
#ifdef __COCO3__
#define TEXT_OBJECT_SIZE(length) (sizeof(Object) + (length)*8 * TEXT_HEIGHT)
#else
#define TEXT_OBJECT_SIZE(length) (sizeof(Object) + (length)*2 * TEXT_HEIGHT)
#endif

/* Pictures of one size without masks, as `png2gph --tiles` makes them. */
typedef struct {
    unsigned char width;        /* in bytes */
    unsigned char height;       /* in lines */
    const unsigned char *bytes; /* tile after tile, row by row */
} Tiles;

/* Draws a tile on video.page. x is rounded down to a byte. */
void draw_tile(int x, int y, const Tiles *tiles, unsigned char tile);

#ifdef __COCO3__

/* ---- A CoCo 3's pages, colours, text and memory ---- */

/* Gives one more page a cleared place in this mode, until the next set_mode; false if there is no
 * room. To draw on it, put it in video.page for a while. */
_Bool take_page(void *page);
/* A line of video.page. It and the 47 below can be reached until the next drawing or map_block. */
unsigned char *page_line(int y);

/* One of the 64 colours, from levels of 0 to 3. */
#define MIX(red, green, blue)                                                                  \
    (((red)&2) << 4 | ((green)&2) << 3 | ((blue)&2) << 2 | ((red)&1) << 2 | ((green)&1) << 1 | \
     ((blue)&1))

void set_color(Color slot, unsigned char color);
/* All 16 slots. */
void set_palette(const unsigned char *colors);
void set_border(unsigned char color);

typedef enum { MONITOR_RGB, MONITOR_COMPOSITE } Monitor;

/* The machine cannot tell which it has. For a composite monitor or a television, each colour from
 * now on, and each already set, is sent as the nearest that those can show. */
void set_monitor(Monitor monitor);

/* Shows the console in 32, 40 or 80 columns. The wider two start cleared, white on black. */
void set_columns(unsigned char count);
/* For what is printed from now on in 40 or 80 columns, from the first 8 colours. */
void set_text_colors(Color ink, Color paper);
enum { TEXT_UNDERLINED = 0x40, TEXT_BLINKING = 0x80 }; /* to add to the ink */
void move_cursor(unsigned char column, unsigned char row);

/* The width of a character of draw_text, in every mode. */
enum { TEXT_WIDTH = 8 };

enum { BLOCK_BYTES = 8192, NO_BLOCK = -1 };

/* Returns the first of so many blocks in a row, or NO_BLOCK. */
int take_blocks(unsigned char count);
void free_blocks(int first, unsigned char count);
unsigned char blocks_left(void);
/* Returns where a block and the one after it can be reached, until the next drawing or map_block.
 */
void *map_block(int block);

#else

/* ---- Blue and orange, which a television shows either way round in MODE_ARTIFACT ---- */

typedef struct {
    const void
        *start;    /* the bytes of tiles or of a picture; or an object, the first of its frames */
    unsigned size; /* of the bytes; 0 for an object */
} Art;

/* Exchanges blue and orange in all that is drawn from now on: by Color, and from the art in a list
 * that ends with {0}. The next call, or exit, changes them back, and the list must last until then.
 * In a cartridge, whose art cannot change, it does nothing and returns false. */
_Bool swap_artifacts(const Art *art);

#endif

/* ---- Keyboard ---- */

/* Every other key goes by what is printed on it: 'A', '7', ';', ' '. */
enum {
    KEY_BREAK = 3,
    KEY_LEFT = 8,
    KEY_RIGHT = 9,
    KEY_DOWN = 10,
    KEY_CLEAR = 12,
    KEY_ENTER = 13,
    KEY_SHIFT = 15,
#ifdef __COCO3__
    KEY_ALT = 16,
    KEY_CTRL = 17,
    KEY_F1 = 18,
    KEY_F2 = 19,
#endif
    KEY_UP = '^'
};

/* A fire button that is down hides the keys that share its wire: @ to G right, H to O left. On a
 * Dragon they are 0 to 7, and 8 to /. */
_Bool key_held(char key);
/* A key that has gone down since the last call, or 0. Letters are capitals, and SHIFT gives the
 * upper sign of a key that has two. Call it every frame. */
char key_typed(void);

/* ---- Joysticks ---- */

typedef enum { JOYSTICK_RIGHT, JOYSTICK_LEFT } Joystick;

enum { STICK_LEFT = 1, STICK_RIGHT = 2, STICK_UP = 4, STICK_DOWN = 8, STICK_FIRE = 16 };

/* From 0, left or up, to 63. */
unsigned char joystick_x(Joystick joystick);
unsigned char joystick_y(Joystick joystick);
_Bool joystick_fire(Joystick joystick);
#ifdef __COCO3__
/* The second buttons hide P to W right, and X to the space bar left. */
enum { STICK_FIRE2 = 32 };
_Bool joystick_fire2(Joystick joystick);
#endif
/* The quick read: STICK_ bits for the button, and for a stick that is over half way out. An
 * empty port gives 0. */
unsigned char read_stick(Joystick joystick);
/* The same for the right joystick, the arrow keys and the space bar together. */
unsigned char read_controls(void);

/* ---- Sound: one voice, which plays while the program goes on ---- */

typedef enum { WAVE_SQUARE, WAVE_NOISE } Wave;

typedef struct {
    unsigned char
        fields; /* how long it lasts, in 60ths of a second at any field rate; 0 ends a list */
    unsigned char wave;   /* a Wave */
    unsigned hertz;       /* up to 8,000 */
    int slide;            /* added to hertz at each 60th */
    unsigned char volume; /* 0 to 63 */
    signed char fade;     /* added to volume at each 60th, which stops at 0 and 63 */
} Note;

/* Each takes the place of what was playing. The notes must last until they have been played. */
void play_sound(const Note *notes);
void play_tone(unsigned hertz, unsigned char fields);
void stop_sound(void);
_Bool sound_playing(void);

/* ---- Random numbers: the same ones on every run, until they are seeded ---- */

void seed_random(unsigned seed);
/* From 1 to 65,535. */
unsigned random_word(void);
/* From 0 to limit - 1. */
unsigned random_below(unsigned limit);

#endif
