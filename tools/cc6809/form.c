/* A form is read once, from its start. */
#include "tools/cc6809/form.h"

#include "support/text.h"

void fill_form(const char *form, const Blank *blanks, Buffer *out)
{
    while (*form) {
        const Blank *blank = blanks;
        while (blank->mark && !starts_with(form, blank->mark))
            blank++;
        if (blank->mark) {
            buffer_add_string(out, blank->text);
            form += strlen(blank->mark);
        } else {
            buffer_add_byte(out, *form++);
        }
    }
}
