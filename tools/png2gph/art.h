/* A sheet in the form that was asked for, with any code that draws it. */
#ifndef TOOLS_PNG2GPH_ART_H
#define TOOLS_PNG2GPH_ART_H

#include "tools/png2gph/compile.h"

typedef enum {
    FORM_PLAIN,
    FORM_COMPILED,
    FORM_COMPILED_FOR_CWRITER, /* without code for eraseobj */
    FORM_COMPILED_FOR_WORLD,   /* the same, and all frames have one wipe */
    FORM_COMPILED_TO_WIPE,     /* eraseobj runs the code for wiping */
    FORM_TILES,
    FORM_PICTURE /* packed */
} ArtForm;

static inline bool form_has_masks(ArtForm form)
{
    return form < FORM_TILES;
}

static inline bool form_is_compiled(ArtForm form)
{
    return form != FORM_PLAIN && form_has_masks(form);
}

static inline bool form_has_routine(ArtForm form, RoutineKind kind)
{
    bool erases = form == FORM_COMPILED || form == FORM_COMPILED_TO_WIPE;
    return kind == ROUTINE_ERASE ? erases : form_is_compiled(form);
}

enum { POSITIONS = 8, LARGEST_ART = 0x7FFF };

/* The sizes of COLORLIB's structs. */
enum { OBJECT_SIZE = 8, OBJECT_CODE_SIZE = 4 + ROUTINE_KINDS * POSITIONS * 2, TILES_SIZE = 4 };

typedef struct {
    ArtForm form;
    int step; /* code is for the multiples of this many pixels: a power of two, within a byte */
    bool is_compact;
} ArtOptions;

typedef struct {
    const Sheet *sheet;
    ArtForm form;
    int tag;                                 /* the mode that the code is for, or 0 */
    int limits[ROUTINE_KINDS];               /* as in ObjectCode */
    Buffer code;                             /* every routine, once each; or a picture's streams */
    int (*tables)[ROUTINE_KINDS][POSITIONS]; /* by frame: offsets in `code` */
    long cycles[ROUTINE_KINDS];              /* the sum over all frames and positions */
} Art;

/* Returns NULL, after an error, if the art is too big for the machine. */
const Art *art_make(Arena *arena, Diagnostics *diagnostics, Location where, const Sheet *sheet,
                    const ArtOptions *options);

/* Of an object with all that lies around it. */
int art_frame_size(const Art *art);
/* In a program whose constants it is. */
int art_size(const Art *art);

#endif
