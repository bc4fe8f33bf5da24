/* Decodes the <data> of a tile layer. Its size is known from the map's, so compressed data is given
 * just that much room, and a file cannot make it take more. */
#define ZLIB_CONST
#include <b64/cdecode.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/number.h"
#include "support/text.h"
#include "tools/tmx2gph/tilemap.h"

#define SPACES " \t\n"
#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

enum { NUMBER_SIZE = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

typedef struct {
    Importer *importer;
    const Element *data;
    uint32_t *numbers;
    int count, wanted; /* `count` stops at one more than is wanted */
} LayerDecoder;

static void add_number(LayerDecoder *decoder, uint32_t number)
{
    if (decoder->count <= decoder->wanted)
        decoder->numbers[decoder->count++] = number;
}

/* Returns the end of the digits, or NULL if there is no number of 32 bits. */
static const char *scan_number(const char *text, uint32_t *number)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return isdigit((unsigned char)*text) && value <= UINT32_MAX ? end : NULL;
}

uint32_t gid_attribute(Importer *importer, const Element *element)
{
    uint32_t number;
    const char *text = text_attribute(element, "gid", "0"), *end = scan_number(text, &number);
    if (end && !*end)
        return number;
    refuse(importer, element->where, "'%s' is not the number of a tile", text);
    return 0;
}

static void refuse_text(LayerDecoder *decoder, const char *at, const char *expected)
{
    Location where = {decoder->data->where.source, decoder->data->where.line, .column = 0};
    for (const char *text = element_text(decoder->data); text < at; text++)
        where.line += *text == '\n';
    int length = (int)strcspn(at + 1, "," SPACES) + 1;
    refuse(decoder->importer, where, "expected %s, not '%.*s'", expected, smaller(length, 20), at);
}

static void decode_csv(LayerDecoder *decoder)
{
    const char *at = element_text(decoder->data);
    for (at += strspn(at, SPACES); *at; at += strspn(at, SPACES)) {
        uint32_t number;
        const char *end = scan_number(at, &number);
        if (!end) {
            refuse_text(decoder, at, "the number of a tile");
            return;
        }
        add_number(decoder, number);
        at = end + strspn(end, SPACES);
        at += *at == ',';
    }
}

/* Returns the size, which is more than the layer's if there is too much. */
static size_t inflate_layer(LayerDecoder *decoder, const uint8_t **bytes, size_t size)
{
    uInt room = (uInt)(decoder->wanted + 1) * NUMBER_SIZE;
    uint8_t *inflated = NEW_ARRAY(decoder->importer->arena, uint8_t, room);
    z_stream stream = {
        .next_in = *bytes, .avail_in = (uInt)size, .next_out = inflated, .avail_out = room};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    if (status != Z_STREAM_END && stream.avail_out)
        refuse(decoder->importer, decoder->data->where, "the compressed data is damaged: %s",
               stream.msg ? stream.msg : "it ends too soon");
    inflateEnd(&stream);
    *bytes = inflated;
    return room - stream.avail_out;
}

static void decode_base64(LayerDecoder *decoder)
{
    const char *text = element_text(decoder->data);
    const char *compression = text_attribute(decoder->data, "compression", "");
    size_t length = strspn(text, BASE64 SPACES);
    if (*compression && find_word("zlib gzip ", compression) < 0)
        refuse(decoder->importer, decoder->data->where,
               "%s compression is not supported; choose another Tile Layer Format in the map's "
               "properties",
               compression);
    if (text[length])
        refuse_text(decoder, text + length, "base64");
    base64_decodestate state;
    base64_init_decodestate(&state);
    char *decoded = NEW_ARRAY(decoder->importer->arena, char, length + 1);
    size_t size = (size_t)base64_decode_block(text, (int)length, decoded, &state);
    const uint8_t *bytes = (const uint8_t *)decoded;
    if (*compression)
        size = inflate_layer(decoder, &bytes, size);
    if (size % NUMBER_SIZE)
        refuse(decoder->importer, decoder->data->where, "the data ends within a tile's number");
    for (; size >= NUMBER_SIZE; size -= NUMBER_SIZE, bytes += NUMBER_SIZE)
        add_number(decoder, bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

static void decode_elements(LayerDecoder *decoder)
{
    EACH_CHILD(child, decoder->data)
        add_number(decoder, gid_attribute(decoder->importer, child));
}

const uint32_t *read_layer_data(Importer *importer, const Element *data, int count)
{
    LayerDecoder decoder = {importer, data, NEW_ARRAY(importer->arena, uint32_t, count + 1),
                            .wanted = count};
    const char *encoding = text_attribute(data, "encoding", "");
    if (strcmp(encoding, "csv") == 0)
        decode_csv(&decoder);
    else if (strcmp(encoding, "base64") == 0)
        decode_base64(&decoder);
    else if (!*encoding)
        decode_elements(&decoder);
    else
        refuse(importer, data->where, "the encoding '%s' is not supported", encoding);
    if (decoder.count > count)
        refuse(importer, data->where, "the layer has more than the map's %d cells", count);
    if (decoder.count < count)
        refuse(importer, data->where, "the layer has only %d of the map's %d cells", decoder.count,
               count);
    return has_failed(importer) ? NULL : decoder.numbers;
}
