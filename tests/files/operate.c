/* Does what a script says to files, and returns the number of the first line whose result is not
 * the one expected, or 0. scripts.py writes the scripts, and operating.py puts them in. */
#include <debug.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static const volatile char script[5000] = "THE SCRIPT";

static FILE *streams[4];
static unsigned char data[700];

static long failure(void)
{
    return -errno;
}

static long sum_of(size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = (sum << 1 | sum >> 15) + data[i];
    return (long)size << 16 | sum;
}

/* The bytes depend on the line, and do not repeat from one sector to the next. */
static long write_bytes(FILE *stream, long count, int line)
{
    for (size_t i = 0; i < 251; i++)
        data[i] = (unsigned char)(i * 7 + (unsigned)line);
    for (long left = count; left; left -= (long)(left < 251 ? left : 251))
        if (fwrite(data, (size_t)(left < 251 ? left : 251), 1, stream) != 1)
            return failure();
    return 0;
}

static long read_bytes(FILE *stream, size_t count)
{
    clearerr(stream);
    size_t size = fread(data, 1, count, stream);
    return ferror(stream) ? failure() : sum_of(size);
}

static long operate(char action, FILE **stream, long number, const char *name, const char *other,
                    int line)
{
    switch (action) {
    case 'o':
        *stream = fopen(name, other);
        return *stream ? 0 : failure();
    case 'c':
        return fclose(*stream) ? failure() : 0;
    case 'f':
        return fflush(*stream) ? failure() : 0;
    case 'w':
        return write_bytes(*stream, number, line);
    case 'r':
        return read_bytes(*stream, (size_t)number);
    case 'g':
        return ungetc(fgetc(*stream), *stream);
    case 's':
        return fseek(*stream, number, *name - '0') ? failure() : ftell(*stream);
    case 'x':
        return remove(name) ? failure() : 0;
    default:
        return rename(name, other) ? failure() : 0;
    }
}

int main(void)
{
    int line = 1;
    for (const char *next = (const char *)script; *next; next = strchr(next, '\n') + 1, line++) {
        char action, name[32], other[32];
        int index;
        long number, expected;
        /* NOLINTNEXTLINE(cert-err34-c): the script is our own */
        sscanf(next, "%c %d %ld %s %s %ld", &action, &index, &number, name, other, &expected);
        long result = operate(action, &streams[index], number, name, other, line);
        if (result != expected) {
            debug_printf("line %d: %c %s gave %ld, not %ld\n", line, action, name, result,
                         expected);
            return line;
        }
    }
    return 0;
}
