/* Reading and writing input scripts. */
#include "emu6809/session/script_text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SCRIPT_VERSION = 1, MOST_DIGITS = 9 };

/* Reads a decimal number and moves past it. Returns -1 if there is none. */
static long take_number(const char **text)
{
    size_t digits = strspn(*text, "0123456789");
    long value = digits && digits <= MOST_DIGITS ? strtol(*text, NULL, 10) : -1;
    *text += digits;
    return value;
}

static long take_axis(const char **text)
{
    if (**text != ',')
        return -1;
    ++*text;
    long value = take_number(text);
    return value <= STICK_MOST ? value : -1;
}

static bool take_button(const char **text, const char *name)
{
    size_t length = strlen(name);
    if (strncasecmp(*text, name, length) != 0 || ((*text)[length] && (*text)[length] != ','))
        return false;
    *text += length;
    return true;
}

bool parse_stick(Controls *controls, const char *text)
{
    for (int side = 0; side < STICK_COUNT; side++) {
        size_t length = strlen(stick_names[side]);
        if (strncasecmp(text, stick_names[side], length) != 0)
            continue;
        text += length;
        long x = take_axis(&text), y = take_axis(&text);
        bool fire = take_button(&text, ",fire"), fire2 = take_button(&text, ",fire2");
        controls->sticks[side] = (Stick){x, y, fire, fire2};
        return x >= 0 && y >= 0 && !*text;
    }
    return false;
}

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *line, *next;
    Location where; /* of the last word */
} ScriptReader;

/* Returns the line's next word, or NULL. */
static const char *next_word(ScriptReader *reader)
{
    const char *word = reader->next + strspn(reader->next, " \t");
    size_t length = strcspn(word, " \t\n#");
    reader->next = word + length;
    reader->where.column = (int)(word - reader->line) + 1;
    return length ? arena_copy(reader->arena, word, length) : NULL;
}

static bool read_version(ScriptReader *reader)
{
    const char *word = next_word(reader);
    if (word && take_number(&word) == SCRIPT_VERSION && !*word && !next_word(reader))
        return true;
    return report_error(reader->diagnostics, reader->where,
                        "this emu6809 reads input scripts of version %d", SCRIPT_VERSION);
}

static bool read_move(ScriptReader *reader, const char *word, Script *script)
{
    ScriptMove move = {take_number(&word), CONTROLS_AT_REST};
    if (move.field < 0 || *word)
        return report_error(reader->diagnostics, reader->where,
                            "a line begins with a field number of up to %d digits", MOST_DIGITS);
    if (script->moves.count && move.field <= LAST(&script->moves).field)
        return report_error(reader->diagnostics, reader->where,
                            "field %ld does not come after field %ld", move.field,
                            LAST(&script->moves).field);
    while ((word = next_word(reader)) != NULL) {
        move.controls.keys |= key_named(word);
        if (key_named(word) || parse_stick(&move.controls, word))
            continue;
        if (strchr(word, ','))
            return report_error(reader->diagnostics, reader->where, "a stick is " STICK_FORM);
        return report_error(reader->diagnostics, reader->where,
                            "there is no such key; the keys are " KEY_NAMES);
    }
    PUSH(reader->arena, &script->moves, move);
    return true;
}

static bool read_line(ScriptReader *reader, Script *script)
{
    const char *word = next_word(reader);
    if (!word)
        return true;
    if (strcasecmp(word, "version") == 0)
        return read_version(reader);
    return read_move(reader, word, script);
}

bool script_parse(Arena *arena, Diagnostics *diagnostics, const Source *text, Script *script)
{
    ScriptReader reader = {arena, diagnostics, text->text, text->text, {text, 1, .column = 1}};
    if (strlen(text->text) != text->size)
        return report_error(diagnostics, (Location){.source = text}, "this is not a text file");
    if (!text->text[strspn(text->text, " \t\n")])
        return report_error(diagnostics, (Location){.source = text}, "the script is empty");
    for (; *reader.line; reader.where.line++) {
        if (!read_line(&reader, script))
            return false;
        reader.next += strcspn(reader.next, "\n");
        reader.line = reader.next += *reader.next == '\n';
    }
    return true;
}

static void write_controls(const Controls *controls, Buffer *out)
{
    for (int key = 0; key < KEY_COUNT; key++)
        if (controls->keys >> key & 1)
            buffer_printf(out, " %s", key_names[key]);
    for (int side = 0; side < STICK_COUNT; side++) {
        const Stick *stick = &controls->sticks[side];
        if (stick->fire || stick->fire2 || !stick_is_centred(stick))
            buffer_printf(out, " %s,%d,%d", stick_names[side], stick->x, stick->y);
        if (stick->fire)
            buffer_add_string(out, ",fire");
        if (stick->fire2)
            buffer_add_string(out, ",fire2");
    }
}

void script_write(const Script *script, Buffer *out)
{
    buffer_printf(out, "version %d\n", SCRIPT_VERSION);
    EACH(index, &script->moves) {
        buffer_printf(out, "%ld", script->moves.items[index].field);
        write_controls(&script->moves.items[index].controls, out);
        buffer_add_byte(out, '\n');
    }
}
