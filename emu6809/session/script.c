/* Playing and recording. A script keeps no place of its own, so a session may go back in it. */
#include "emu6809/session/script.h"

#include <assert.h>

Controls script_controls(const Script *script, long field)
{
    int made = 0, end = script->moves.count; /* the number of moves made by then lies between */
    while (made < end) {
        int middle = made + (end - made) / 2;
        if (script->moves.items[middle].field <= field)
            made = middle + 1;
        else
            end = middle;
    }
    return made ? script->moves.items[made - 1].controls : CONTROLS_AT_REST;
}

long script_last_field(const Script *script)
{
    return script->moves.count ? LAST(&script->moves).field : 0;
}

void script_record(Arena *arena, Script *script, long field, Controls controls)
{
    assert(!script->moves.count || field > script_last_field(script));
    Controls before = script_controls(script, field);
    if (!controls_are_same(&controls, &before))
        PUSH(arena, &script->moves, (ScriptMove){field, controls});
}

void script_forget_from(Script *script, long field)
{
    while (script->moves.count && script_last_field(script) >= field)
        script->moves.count--;
}
