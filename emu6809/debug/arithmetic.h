/* What the debugger's operators do to values. Integers are worked out in 64 bits. */
#ifndef EMU6809_DEBUG_ARITHMETIC_H
#define EMU6809_DEBUG_ARITHMETIC_H

#include "emu6809/debug/values.h"

/* One expression. After a problem no text is left, and the work goes on with zeros. */
typedef struct {
    FrameView *view;
    const char *text;
    const char *problem;
    int depth;
} DatumParser;

/* Notes the first problem, and returns zero. */
Datum fail(DatumParser *parser, const char *format, ...) PRINTF_LIKE(2, 3);

Datum integer(DatumParser *parser, int64_t number);
Datum real(DatumParser *parser, double number);
/* `target` is in memory. */
Datum pointer_to(DatumParser *parser, Datum target);

/* Whether it is a pointer or an array. */
bool points(Datum datum);
/* A plain number is taken for the address of an int. */
Datum dereference(DatumParser *parser, Datum pointer);
Datum element_of(DatumParser *parser, Datum array, Datum index);
/* Fails for a number that has been optimized out. */
Datum unless_lost(DatumParser *parser, Datum datum);
Datum convert(DatumParser *parser, const DataType *type, Datum datum);
/* Any of C's binary operators, or gdb's '@'. */
Datum apply(DatumParser *parser, const char *spelling, Datum left, Datum right);
/* Changes a register or RAM, unless there has been a problem. */
Datum assign(DatumParser *parser, Datum place, Datum value);

#endif
