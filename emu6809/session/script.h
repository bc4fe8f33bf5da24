/* Input scripts: what the player holds, by field number. script_text.h reads and writes them. */
#ifndef EMU6809_SESSION_SCRIPT_H
#define EMU6809_SESSION_SCRIPT_H

#include "emu6809/boards/controls.h"
#include "support/vector.h"

/* All that is held from a field on. */
typedef struct {
    long field;
    Controls controls;
} ScriptMove;

/* Fields ascend. A zeroed script is empty. */
typedef struct {
    VECTOR(ScriptMove) moves;
} Script;

/* What is held in a field. */
Controls script_controls(const Script *script, long field);

/* The field of the last move, or 0. */
long script_last_field(const Script *script);

/* Adds a move, if the controls differ from the last. */
void script_record(Arena *arena, Script *script, long field, Controls controls);

/* Drops the moves of a field and all later ones. */
void script_forget_from(Script *script, long field);

#endif
