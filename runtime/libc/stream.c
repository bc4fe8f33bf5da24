/* Opening, reading, seeking and closing, in a program that has files. */
#include "libc/stream.h"

#include <stddef.h>
#include <stdint.h>

#include "libc/reader.h"

extern char _heap_start[];

/* No program keeps this. To name these takes their files into the link, and so their functions
 * into the place of the console's. */
extern const char __file_output, __file_scanning;
const char *const __file_companions[] = {&__file_output, &__file_scanning};

FILE __first_stream;

int __stream_outcome(FILE *stream, Error error)
{
    stream->has_failed |= error != 0;
    return __outcome(error);
}

FILE *__unused_stream(void)
{
    FILE *stream = &__first_stream;
    for (; stream->mode; stream = stream->next) {
        if (stream->next)
            continue;
        FILE *added = (FILE *)(_heap_start + __heap_used);
        if ((size_t)__heap_limit - (size_t)added < sizeof *added) {
            errno = EMFILE;
            return NULL;
        }
        __heap_used += sizeof *added;
        added->next = NULL;
        return stream->next = added;
    }
    return stream;
}

void __clear_stream(FILE *stream, unsigned char mode)
{
    for (unsigned char *byte = &stream->ready; byte != (unsigned char *)&stream->loaded; byte++)
        *byte = 0;
    stream->mode = mode;
    stream->loaded = NO_SECTOR;
}

FILE *__opened(FILE *stream, Error error)
{
    if (!__outcome(error))
        return stream;
    stream->mode = 0;
    return NULL;
}

FILE *__open_to_read(const char *name, unsigned char mode)
{
    FILE *stream = __unused_stream();
    if (!stream)
        return NULL;
    __clear_stream(stream, mode);
    return __opened(stream, __open_stored(stream, name));
}

int fflush(FILE *stream)
{
    int result = 0;
    for (FILE *each = &__first_stream; each; each = each->next)
        if ((!stream || each == stream) && each->is_changed)
            result |= __stream_outcome(each, __flush_file(each));
    return result;
}

int fclose(FILE *stream)
{
    if (!is_file(stream))
        return 0;
    Error error = 0;
    if (stream->is_changed)
        error = __flush_file(stream);
    __close_stored(stream);
    __clear_stream(stream, 0);
    return __outcome(error);
}

/* Reading */

Error __load_sector(FILE *stream)
{
    if (stream->loaded == stream->at.sector)
        return 0;
    Error error = 0;
    if (stream->is_dirty)
        error = __store_buffer(stream);
    stream->loaded = stream->at.sector;
    if (!error)
        error = __fetch_sector(stream);
    if (error)
        stream->loaded = NO_SECTOR;
    return error;
}

/* The last byte of a sector is never `ready`, since the step past it changes more than the offset.
 */
static int get_slowly(FILE *stream)
{
    if (stream->is_holding) {
        stream->is_holding = false;
        return stream->held;
    }
    if (!(stream->mode & MODE_READS))
        return __stream_outcome(stream, EBADF);
    stream->room = 0;
    if (stream->at.bytes >= stream->size.bytes) {
        stream->has_ended = true;
        return EOF;
    }
    if (__stream_outcome(stream, __load_sector(stream)))
        return EOF;
    unsigned char offset = stream->at.offset, end = UINT8_MAX;
    if (stream->at.sector == stream->size.sector)
        end = stream->size.offset;
    if (end != offset)
        stream->ready = end - offset - 1;
    if (!++stream->at.offset)
        stream->at.sector++;
    return stream->buffer[offset];
}

int __get_from_stream(FILE *stream)
{
    if (!is_file(stream))
        return stream == stdin && __look_at_stdin ? __look_at_stdin(true) : EOF;
    if (!stream->ready)
        return get_slowly(stream);
    stream->ready--;
    return stream->buffer[stream->at.offset++];
}

int fgetc(FILE *stream)
{
    return __get_from_stream(stream);
}

int getc(FILE *stream)
{
    return __get_from_stream(stream);
}

static int hold(FILE *stream, int character)
{
    if (character == EOF || stream->is_holding)
        return EOF;
    stream->ready = stream->room = 0;
    stream->has_ended = false;
    stream->is_holding = true;
    return stream->held = (unsigned char)character;
}

int ungetc(int character, FILE *stream)
{
    if (is_file(stream))
        return hold(stream, character);
    return stream == stdin && character != EOF ? hold_input(character) : EOF;
}

/* Takes a byte and steps back, which leaves room for ungetc. */
int __peek_at_file(FILE *stream)
{
    bool was_holding = stream->is_holding;
    int character = __get_from_stream(stream);
    stream->is_holding = was_holding;
    if (character == EOF || was_holding)
        return character;
    if (stream->at.offset--)
        stream->ready++;
    else
        stream->at.sector--;
    return character;
}

/* BASIC ends a line with a carriage return, and some hosts with that and a line feed. */
static int get_from_line(FILE *stream)
{
    int character = __get_from_stream(stream);
    if (character != '\r' || !is_file(stream) || stream->mode & MODE_BINARY)
        return character;
    if (__peek_at_file(stream) == '\n')
        __get_from_stream(stream);
    stream->has_ended = false;
    return '\n';
}

char *fgets(char *line, int size, FILE *stream)
{
    char *next = line;
    if (size <= 0)
        return NULL;
    for (int character = 0; --size && character != '\n'; *next++ = (char)character) {
        character = get_from_line(stream);
        if (character != EOF)
            continue;
        if (next == line || (is_file(stream) && !stream->has_ended))
            return NULL;
        break;
    }
    *next = 0;
    return line;
}

/* Returns how many it took. A Dragon's next sector comes round in 40 cycles a byte. */
static unsigned char take_ready(FILE *stream, unsigned char *to, size_t most)
{
    unsigned char count = stream->ready;
    if (most < count)
        count = (unsigned char)most;
    const unsigned char *from = stream->buffer + stream->at.offset;
    stream->ready -= count;
    stream->at.offset += count;
    for (unsigned char left = count; left; left--)
        *to++ = *from++;
    return count;
}

size_t __whole_items(size_t bytes, size_t size)
{
    if (size <= 1)
        return bytes;
    size_t items = 0;
    for (; bytes >= size; bytes -= size)
        items++;
    return items;
}

size_t fread(void *items, size_t size, size_t count, FILE *stream)
{
    unsigned char *next = items, *end = next + size * count;
    while (next != end) {
        int character = __get_from_stream(stream);
        if (character == EOF)
            break;
        *next++ = (unsigned char)character;
        if (is_file(stream))
            next += take_ready(stream, next, (size_t)(end - next));
    }
    return __whole_items((size_t)(next - (unsigned char *)items), size);
}

/* The place and the state */

static long tell(FILE *stream)
{
    if (!is_file(stream))
        return __outcome(ESPIPE);
    return (long)stream->at.bytes - stream->is_holding;
}

static int seek(FILE *stream, long place)
{
    if (!is_file(stream))
        return __outcome(ESPIPE);
    if ((unsigned long)place > LARGEST_FILE)
        return __outcome(EINVAL);
    stream->at.bytes = (unsigned long)place;
    stream->ready = stream->room = 0;
    stream->is_holding = stream->has_ended = false;
    return 0;
}

long ftell(FILE *stream)
{
    return tell(stream);
}

int fseek(FILE *stream, long offset, int origin)
{
    if (origin == SEEK_CUR)
        offset += tell(stream);
    else if (origin == SEEK_END && is_file(stream))
        offset += (long)stream->size.bytes;
    else if (origin != SEEK_SET)
        offset = -1;
    return seek(stream, offset);
}

int fgetpos(FILE *stream, fpos_t *place)
{
    *place = tell(stream);
    return *place < 0;
}

int fsetpos(FILE *stream, const fpos_t *place)
{
    return seek(stream, *place);
}

static void forget_errors(FILE *stream)
{
    if (is_file(stream))
        stream->has_ended = stream->has_failed = false;
    else if (stream == stdin)
        __has_input_ended = false;
}

void rewind(FILE *stream)
{
    seek(stream, 0);
    forget_errors(stream);
}

void clearerr(FILE *stream)
{
    forget_errors(stream);
}

int feof(FILE *stream)
{
    if (is_file(stream))
        return stream->has_ended;
    return stream == stdin && __has_input_ended;
}

int ferror(FILE *stream)
{
    return is_file(stream) && stream->has_failed;
}
