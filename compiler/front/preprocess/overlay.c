/* #pragma overlay NAME, which holds until the next one. With no name it ends an overlay. */
#include <string.h>

#include "compiler/front/preprocess/preprocessor.h"
#include "target/section.h"

bool run_overlay_pragma(Unit *unit, TokenVector line)
{
    if (!token_is(line.items, "overlay"))
        return false;
    const Name *name = LAST(&line).name;
    if (line.count == 1)
        unit->overlay = NULL;
    else if (line.count == 2 && name && is_overlay_name(name->text, strlen(name->text)))
        unit->overlay = name->text;
    else
        error_at(unit, line.items[1].place,
                 "'#pragma overlay' takes one name, of up to %d letters, digits and '_'",
                 LONGEST_OVERLAY_NAME);
    return true;
}
