/* A finished profile in callgrind's format, with a position of an address and a line. */
#include <inttypes.h>

#include "emu6809/front/profile_report.h"

static const char *path_at(const GuestProgram *program, GuestAddress address)
{
    return program->line_at[address] ? program->line_at[address]->file->path : "???";
}

static void write_position(const GuestProgram *program, Buffer *out, GuestAddress address)
{
    const GuestLine *line = program->line_at[address];
    buffer_printf(out, "0x%04X %d", program_linked_address(program, address),
                  line ? line->number : 0);
}

static void write_arc(const GuestProgram *program, Buffer *out, GuestAddress site,
                      const CallArc *arc)
{
    buffer_printf(out, "cfi=%s\ncfn=%s\ncalls=%" PRIu64 " ", path_at(program, arc->callee->address),
                  arc->callee->name, arc->calls);
    write_position(program, out, arc->callee->address);
    buffer_add_byte(out, '\n');
    write_position(program, out, site);
    buffer_printf(out, " %" PRIu64 "\n", arc->cycles);
}

void profile_write_callgrind(const Profile *profile, Buffer *out)
{
    const GuestProgram *program = profile->monitor->program;
    const ProfiledRoutine *routine = NULL;
    const char *path = NULL;
    buffer_printf(out,
                  "# callgrind format\nversion: 1\ncreator: emu6809\npositions: instr line\n"
                  "events: Cycles\nsummary: %" PRIu64 "\n",
                  profile->work + profile->waiting);
    for (GuestAddress address = 0; address < program->address_count; address++) {
        if (!profile->at[address].cycles && !profile->at[address].arcs)
            continue;
        if (profile->at[address].routine != routine) {
            routine = profile->at[address].routine;
            path = path_at(program, routine->address);
            buffer_printf(out, "\nfl=%s\nfn=%s\n", path, routine->name);
        }
        if (path_at(program, address) != path) {
            path = path_at(program, address);
            buffer_printf(out, "fi=%s\n", path);
        }
        write_position(program, out, address);
        buffer_printf(out, " %" PRIu64 "\n", profile->at[address].cycles);
        for (const CallArc *arc = profile->at[address].arcs; arc; arc = arc->next)
            write_arc(program, out, address, arc);
    }
    buffer_printf(out, "\nfl=???\nfn=waiting for the clock\n0 0 %" PRIu64 "\n", profile->waiting);
}
