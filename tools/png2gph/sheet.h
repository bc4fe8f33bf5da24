/* A picture cut into frames, as the bytes that a video mode needs. */
#ifndef TOOLS_PNG2GPH_SHEET_H
#define TOOLS_PNG2GPH_SHEET_H

#include "tools/png2gph/palette.h"

typedef enum { TWO_COLOURS, FOUR_COLOURS, SIXTEEN_COLOURS, ARTIFACTS, SWAPPED_ARTIFACTS } Colouring;

typedef struct {
    const char *name;
    Colouring colouring;
    int bytes_per_line;
    int gime_code; /* its Mode in COLORLIB, if it is a CoCo 3's; else 0 */
    int lines;     /* the most that a page has */
} VideoMode;

/* Returns NULL for a name that is no mode's. */
const VideoMode *video_mode_named(const char *name);

static inline int bits_per_pixel(const VideoMode *mode)
{
    if (mode->colouring == SIXTEEN_COLOURS)
        return 4;
    return mode->colouring == FOUR_COLOURS ? 2 : 1;
}

static inline bool has_artifacts(const VideoMode *mode)
{
    return mode->colouring == ARTIFACTS || mode->colouring == SWAPPED_ARTIFACTS;
}

typedef struct {
    const VideoMode *mode;
    bool is_css;                   /* the other set of four colours */
    bool takes_nearest;            /* in place of an error */
    bool makes_tiles;              /* and not objects */
    bool makes_picture;            /* as one tile, which is as wide as the screen */
    const Picture *palette_source; /* for a CoCo 3's mode; NULL for the picture itself */
    int key;                       /* a colour, as 0xRRGGBB, that is transparent; or -1 */
    int frame_width, frame_height; /* in pixels; 0 for the whole picture */
    bool mirrors;                  /* adds each frame again, with left and right exchanged */
} SheetOptions;

/* The screen becomes (screen & mask) | image. No bit is set in both. */
typedef struct {
    uint8_t image, mask;
} Cell;

typedef struct {
    const VideoMode *mode;
    int pixel_width, width, height; /* of a frame; `width` counts bytes */
    int frame_count;
    GimePalette palette; /* in a CoCo 3's mode */
    Cell *cells;         /* frame after frame, row by row */
    bool has_mirrors;    /* the second half of the frames */
} Sheet;

/* Frames are taken left to right, then top to bottom. Returns NULL after an error. */
Sheet *sheet_cut(Arena *arena, Diagnostics *diagnostics, const Picture *picture,
                 const SheetOptions *options);

static inline const Cell *sheet_frame(const Sheet *sheet, int frame)
{
    return sheet->cells + frame * sheet->width * sheet->height;
}

/* The frames make a cycle, and their mirror images another. */
static inline int cycle_length(const Sheet *sheet)
{
    return sheet->frame_count >> sheet->has_mirrors;
}

static inline int cycle_start(const Sheet *sheet, int frame)
{
    return frame - frame % cycle_length(sheet);
}

static inline int next_frame(const Sheet *sheet, int frame)
{
    return cycle_start(sheet, frame) + (frame + 1) % cycle_length(sheet);
}

#endif
