/* Objects and tiles in RAM, as docs/png2gph.md defines them. */
#include <stdint.h>
#include <stored_art.h>

typedef struct {
    unsigned origin;   /* the address at which they were last opened, or 0 */
    uint8_t code_size; /* of the ObjectCode before each object, or 0 */
    uint8_t last_frame;
} StoredObjects;

const Tiles *open_tiles(void *bytes)
{
    Tiles *tiles = bytes;
    tiles->bytes = (const uint8_t *)(tiles + 1);
    return tiles;
}

const Object *object_frame(const Object *first, unsigned char number)
{
    unsigned size = sizeof *first + (uint8_t)(2 * first->width) * (uint8_t)first->height;
    if (first->compiled)
        size += sizeof(ObjectCode);
    return (const Object *)((const uint8_t *)first + number * size);
}

/* The tables of an ObjectCode end just before the object's link, so all its addresses are in a row.
 */
const Object *open_objects(void *bytes)
{
    StoredObjects *stored = bytes;
    const Object *first = (const Object *)((uint8_t *)(stored + 1) + stored->code_size);
    unsigned distance = (unsigned)bytes - stored->origin;
    uint8_t addresses = stored->code_size ? 1 + 3 * 8 : 1, frame = 0;
    stored->origin = (unsigned)bytes;
    do {
        unsigned *address = (unsigned *)&object_frame(first, frame)->link;
        for (uint8_t left = addresses; left; left--, address--)
            if (*address)
                *address += distance;
    } while (frame++ != stored->last_frame);
    return first;
}
