/* The VDG's machines have nowhere else to keep objects. */
#include <stored_art.h>
#include <world.h>

void keep_objects(KeptObject *kept, const Object *first, unsigned char count)
{
    while (count--)
        kept[count].frame = object_frame(first, count);
}

void forget_objects(void)
{
}
