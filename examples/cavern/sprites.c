/* Reads the art of the actors, once. A CoCo 3 compiles it into blocks, outside the program's 30K.
 */
#include "sprites.h"

#include "cavern.h"

#define AS_SIZES(name) {name##_SIZE, name##_FRAMES},
#define PLUS_SIZE(name) +name##_SIZE
#define PLUS_FRAMES(name) +name##_FRAMES

enum { ROOM_BYTES = 1 EACH_SHEET(PLUS_SIZE) };

static const struct {
    unsigned bytes;
    uint8_t frames;
} sizes[] = {EACH_SHEET(AS_SIZES)};

const KeptObject *sheets[SHEET_COUNT];

void load_sprites(void)
{
    static KeptObject frames[EACH_SHEET(PLUS_FRAMES)];
#ifdef __COCO3__
    uint8_t *bytes = spare_room();
#else
    static uint8_t room[ROOM_BYTES];
    uint8_t *bytes = room;
#endif
    read_file("SPRITES.ART", bytes, ROOM_BYTES);
    KeptObject *kept = frames;
    for (uint8_t sheet = 0; sheet < SHEET_COUNT; sheet++) {
        keep_objects(kept, open_objects(bytes), sizes[sheet].frames);
        sheets[sheet] = kept;
        bytes += sizes[sheet].bytes;
        kept += sizes[sheet].frames;
    }
}
