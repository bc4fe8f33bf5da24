/* What COLORLIB's files share with each other and with cwriter. None of it is public.
 * colorlib.inc repeats, for assembly, the layouts that both sides use. */
#ifndef COLORLIB_PRIMITIVES_H
#define COLORLIB_PRIMITIVES_H

#include <colorlib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Modes ---- */

#ifdef __COCO3__

#include "coco3/window.h"

/* What holds any x on the page, and the step from a line to the next. */
typedef unsigned Across;
typedef int LineStep;

static inline bool mode_has_cells(void)
{
    return false;
}

#else

typedef uint8_t Across;
typedef int8_t LineStep;

static inline uint8_t mode_without_css(void)
{
    return video.mode & ~MODE_CSS;
}

static inline bool mode_has_cells(void)
{
    return mode_without_css() < MODE_CG1;
}

static inline bool mode_has_two_colors(void)
{
    return mode_without_css() >= MODE_RG1 && mode_without_css() <= MODE_RG6;
}

/* By Color, a byte of it in MODE_ARTIFACT. swap.s changes these, with the art. */
extern const uint8_t _artifact_bytes[COLOR_BLACK];

#endif

/* How x turns into a place in a line. */
typedef struct {
    uint8_t tag;    /* the `compiled` byte of objects whose code suits this mode */
    uint8_t factor; /* x * factor is the byte * 256, plus the bit * 32 */
    uint8_t mask;   /* for the low byte of x: $FE if it is rounded down to even */
} Scale;

enum { TAG_FOUR_COLORS = 0x80 };

extern Scale _scale;

#ifdef __COCO3__

/* No object is wider, so one that starts further to the left is off the page. */
enum { WIDEST_PIXELS = 63 * 8 };

static inline int bit_of(int x)
{
    return (int)((unsigned)x << (3 - video.pixel_shift));
}

static inline unsigned offset_of_line(uint8_t y)
{
    return (unsigned)y * video.bytes_per_line;
}

/* It moves the window. */
static inline uint8_t *line_of(uint8_t y)
{
    return _reach(offset_of_line(y));
}

/* A pointer that has been stepped a line up or down, made good again. */
static inline uint8_t *stepped(uint8_t *byte)
{
    return _slide(byte);
}

#else

/* x counted in bits from the start of the line. Only for modes that have objects. */
static inline int bit_of(int x)
{
    return video.pixel_shift == 2 ? x * 2 : x & (0xFF00 | _scale.mask);
}

static inline uint8_t *line_of(uint8_t y)
{
    return video.page + y * video.bytes_per_line;
}

static inline uint8_t *stepped(uint8_t *byte)
{
    return byte;
}

#endif

/* Makes these the pages, as set_mode says, and fills video.size bytes of each. */
void _use_pages(uint8_t *first, uint8_t *second, uint8_t blank);
void _fill_page(uint8_t byte);

/* Sets the VDG from bits 7-3 and the SAM from bits 2-0, and shows the page at once. */
void _set_video(uint8_t registers, const void *page);

/* ---- Blocks of bytes, in lines of video.bytes_per_line. Neither size may be 0. ---- */

void _fill_block(uint8_t *to, uint8_t width, uint8_t height, uint8_t byte);
/* `from_step`, at most 127, leads from a line of the source to the next. */
void _copy_block(uint8_t *to, const uint8_t *from, uint8_t width, uint8_t height,
                 uint8_t from_step);

#ifdef __COCO3__
void _fill_bands(uint8_t *to, uint8_t width, uint8_t height, uint8_t byte);
void _copy_bands(uint8_t *to, const uint8_t *from, uint8_t width, uint8_t height,
                 uint8_t from_step);
#define _fill_block _fill_bands
#define _copy_block _copy_bands
#endif

/* ---- Points ---- */

/* For semigraphics; the point must lie on the page. */
void _draw_block(uint8_t x, uint8_t y, uint8_t color);

/* The bits of its byte that a point covers, outside semigraphics. */
uint8_t _point_mask(uint8_t x);

/* ---- Text ---- */

static inline char capital(char character)
{
    return character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
}

/* Puts the TEXT_HEIGHT bytes that show a character in a graphics mode `step` bytes apart. `ink`
 * and `paper` come from color_byte. */
void _draw_glyph(uint8_t *to, uint8_t step, char character, uint8_t ink, uint8_t paper);

/* ---- Keyboard ---- */

/* A bit for each row with a key down in the columns whose bits are set, as a CoCo has them. */
uint8_t _read_keys(uint8_t columns);

/* ---- Sound ---- */

/* A CoCo 3 makes twice as many samples. */
#ifdef __COCO3__
enum { STEP_PER_HERTZ = 2 };
#else
enum { STEP_PER_HERTZ = 4 };
#endif

/* What the voice plays until the next tick. */
typedef struct {
    unsigned step; /* hertz * STEP_PER_HERTZ */
    uint8_t level; /* for the DAC: volume * 4 */
    uint8_t wave;
} Voice;

extern volatile Voice _voice;

/* Moves the notes on by a sixtieth of a second. */
void _advance_notes(void);
/* Sounds the voice, and has the clock advance the notes, until _silence_voice. */
void _start_voice(void);
void _silence_voice(void);

#endif
