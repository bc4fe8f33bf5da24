/* The Debug Adapter Protocol's messages as bytes: headers, an empty line, and so much JSON. */
#ifndef EMU6809_FRONT_DAP_WIRE_H
#define EMU6809_FRONT_DAP_WIRE_H

#include <jansson.h>
#include <stdio.h>

#include "support/buffer.h"

enum { LONGEST_MESSAGE = 1 << 20 };

typedef struct {
    FILE *out;
    json_int_t sent;
    Buffer unread;
    size_t taken; /* of that */
    bool is_lost; /* after bad headers, until the next "Content-Length" */
} Wire;

Wire wire_new(Arena *arena, FILE *out);
void wire_receive(Wire *wire, const void *bytes, size_t size);

/* Returns whether a message has arrived whole. It is then the caller's; or NULL, with a problem. */
bool wire_take(Wire *wire, Arena *arena, json_t **message, const char **problem);

/* Numbers the message, and takes it over. */
void wire_send(Wire *wire, json_t *message);

/* A JSON string of any bytes. What is not UTF-8 is taken for Latin-1. */
json_t *wire_bytes(const char *bytes, size_t size);
json_t *wire_text(const char *text);

#endif
