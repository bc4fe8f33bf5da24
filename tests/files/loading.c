/* <load.h>, with the files that test_streams.py makes. */
#include <assert.h>
#include <errno.h>
#include <load.h>
#include <string.h>

#ifndef MARGIN
#define MARGIN 0
#endif

enum { SIZE = 1000, GUARD = 0x5A };

static unsigned char plain[SIZE], room[SIZE + MARGIN + 1];

int main(void)
{
    assert(load_file("PLAIN", plain, SIZE) == SIZE && !plain[0]);
    assert(!load_file("EMPTY", room, SIZE) && errno == EIO);
    memset(room, GUARD, sizeof room);
    assert(!load_file("AGAIN", room, SIZE - 1) && errno == EFBIG && room[SIZE - 1] == GUARD);
    assert(load_packed("PACKED", room, SIZE + MARGIN) == SIZE);
    assert(!memcmp(room, plain, SIZE) && room[SIZE + MARGIN] == GUARD);
    assert(!load_packed("MISSING", room, SIZE) && errno == ENOENT);
    return 0;
}
