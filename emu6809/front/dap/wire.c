/* Finds where messages begin and end, whatever has come before them. */
#include "emu6809/front/dap/wire.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "support/command.h"
#include "support/number.h"

#define LENGTH_HEADER "Content-Length:"
#define HEADERS_END "\r\n\r\n"

enum { LONGEST_HEADERS = 1024 };

Wire wire_new(Arena *arena, FILE *out)
{
    return (Wire){out, .unread = buffer_new(arena)};
}

void wire_receive(Wire *wire, const void *bytes, size_t size)
{
    wire->unread.size -= wire->taken;
    memmove(wire->unread.bytes, wire->unread.bytes + wire->taken, wire->unread.size);
    wire->taken = 0;
    buffer_add(&wire->unread, bytes, size);
}

/* Returns its offset in any letter case, or -1. */
static long find(const char *bytes, size_t size, const char *word)
{
    for (size_t at = 0; at + strlen(word) <= size; at++)
        if (strncasecmp(bytes + at, word, strlen(word)) == 0)
            return (long)at;
    return -1;
}

/* Returns whether there is one. The end of what has come may be the start of one. */
static bool skip_to_headers(Wire *wire)
{
    size_t size = wire->unread.size - wire->taken;
    long at = find(wire->unread.bytes + wire->taken, size, LENGTH_HEADER);
    wire->taken += at >= 0 ? (size_t)at : size - smaller_size(size, strlen(LENGTH_HEADER));
    wire->is_lost = at < 0;
    return at >= 0;
}

/* Returns -1 if the headers give none. */
static long stated_length(Arena *arena, const char *headers, size_t size)
{
    long at = find(headers, size, LENGTH_HEADER);
    if (at < 0 || (at > 0 && headers[at - 1] != '\n'))
        return -1;
    const char *digits = headers + at + strlen(LENGTH_HEADER);
    digits += strspn(digits, " \t");
    return parse_decimal(arena_copy(arena, digits, strcspn(digits, " \t\r")));
}

static bool lose_place(Wire *wire, const char **problem, const char *text)
{
    wire->taken++;
    wire->is_lost = true;
    *problem = text;
    return true;
}

bool wire_take(Wire *wire, Arena *arena, json_t **message, const char **problem)
{
    *message = NULL;
    if (wire->is_lost && !skip_to_headers(wire))
        return false;
    const char *bytes = wire->unread.bytes + wire->taken;
    size_t size = wire->unread.size - wire->taken;
    long headers = find(bytes, smaller_size(size, LONGEST_HEADERS), HEADERS_END);
    if (headers < 0 && size < LONGEST_HEADERS)
        return false;
    long length = headers < 0 ? -1 : stated_length(arena, bytes, headers);
    if (length < 0)
        return lose_place(wire, problem,
                          "A message begins with \"" LENGTH_HEADER " N\" and an empty line, each "
                          "ended by CR LF.");
    if (length > LONGEST_MESSAGE)
        return lose_place(wire, problem,
                          arena_printf(arena, "A message has at most %d bytes.", LONGEST_MESSAGE));
    size_t start = headers + strlen(HEADERS_END);
    if (size < start + length)
        return false;
    json_error_t error;
    *message = json_loadb(bytes + start, length, 0, &error);
    if (!*message)
        *problem = arena_printf(arena, "The message is not JSON: %s.", error.text);
    wire->taken += start + length;
    return true;
}

void wire_send(Wire *wire, json_t *message)
{
    assert(message);
    json_object_set_new(message, "seq", json_integer(++wire->sent));
    fprintf(wire->out, LENGTH_HEADER " %zu" HEADERS_END,
            json_dumpb(message, NULL, 0, JSON_COMPACT));
    json_dumpf(message, wire->out, JSON_COMPACT);
    fflush(wire->out);
    json_decref(message);
}

json_t *wire_bytes(const char *bytes, size_t size)
{
    json_t *text = json_stringn(bytes, size);
    if (text)
        return text;
    Buffer wide = buffer_new(arena_new());
    for (size_t index = 0; index < size; index++) {
        uint8_t byte = bytes[index];
        if (byte >= 0x80)
            buffer_add_byte(&wide, 0xC0 | byte >> 6);
        buffer_add_byte(&wide, byte >= 0x80 ? byte & 0xBF : byte);
    }
    text = json_stringn(wide.bytes, wide.size);
    arena_free(wide.arena);
    return text;
}

json_t *wire_text(const char *text)
{
    return wire_bytes(text, strlen(text));
}
