/* Reads the mark: what a program from cc6809 says of itself in a format that has no note for that.
 */
#include <string.h>

#include "emu6809/session/load.h"

/* All of a machine's maps switch the same memory in. */
static void note_far_segments(GuestProgram *program)
{
    const Machine *machine = machine_numbered(program->stamp.machine);
    if (!machine)
        return;
    AddressRange switched = machine->maps[0].switched;
    EACH(index, &program->image.far) {
        const Segment *segment = &program->image.far.items[index];
        int start = (int)segment->address - machine->maps[0].switched_physical + switched.start;
        if (start >= switched.start && start + (int)segment->size <= switched.end)
            memset(program->use_at + start, USE_DATA, segment->size);
    }
}

void load_mark(GuestProgram *program)
{
    const Image *image = &program->image;
    const uint8_t *mark = image_mark(image);
    if (!mark || mark_word(mark, MARK_CODE_END) < image->entry)
        return;
    program->stamp = (BuildStamp){.kind = STAMP_MARK,
                                  .machine = (int)(mark_word(mark, MARK_MACHINE) >> 8 & 0x3F),
                                  .processor = (int)(mark_word(mark, MARK_MACHINE) >> 14),
                                  .kilobytes = (int)(mark_word(mark, MARK_MACHINE) & 0xFF),
                                  .has_runtime = true,
                                  .is_put_in_place = mark_word(mark, MARK_CODE_END) == image->entry,
                                  .stack_limit = mark_word(mark, MARK_VARIABLES_END)};
    EACH(index, &image->segments) {
        const Segment *segment = &image->segments.items[index];
        memset(program->use_at + segment->address, USE_DATA, segment->size);
    }
    note_far_segments(program);
    memset(program->use_at + image->entry, USE_FIXED,
           mark_word(mark, MARK_CODE_END) - image->entry);
}
