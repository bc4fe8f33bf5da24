/* Forms: texts with marks in them, which are to be replaced. */
#ifndef TOOLS_CC6809_FORM_H
#define TOOLS_CC6809_FORM_H

#include "support/buffer.h"

typedef struct {
    const char *mark, *text;
} Blank;

/* What is filled in is not looked at again. A blank with no mark ends the list. */
void fill_form(const char *form, const Blank *blanks, Buffer *out);

#endif
