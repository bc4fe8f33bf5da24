/* Does with a sequel what LOADM does with a file, but reaches all 64K. */
#include "load/sequel.h"

#include <string.h>

#include "coco/hardware.h"

typedef struct {
    unsigned char is_entry;
    unsigned size;
    void *address;
} SegmentHead;

unsigned char chunk[CHUNK_SIZE];
static unsigned chunk_size, chunk_used;

bool chunk_starts_sequel(void)
{
    return memcmp(chunk, sequel_signature, SIGNATURE_SIZE) == 0;
}

static void take(void *to, unsigned size)
{
    for (unsigned char *next = to; size;) {
        if (chunk_used == chunk_size) {
            chunk_size = read_next_chunk();
            chunk_used = 0;
        }
        unsigned part = chunk_size - chunk_used;
        if (part > size)
            part = size;
        copy_to_any_ram(next, chunk + chunk_used, part);
        chunk_used += part;
        next += part;
        size -= part;
    }
}

int main(void)
{
    chunk_size = read_first_chunk();
    chunk_used = SIGNATURE_SIZE;
    SegmentHead head;
    for (take(&head, sizeof head); !head.is_entry; take(&head, sizeof head))
        take(head.address, head.size);
    *(void **)EXEC_ADDRESS = head.address;
    return 0;
}
