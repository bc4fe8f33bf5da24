/* Turns what leads into an overlay toward a stub, and refuses what would read one that may be away.
 *
 * A stub is a call of the runtime, followed by the overlay's number and the address to go on to. */
#include <string.h>

#include "binutils/elf6809.h"
#include "binutils/ld/flow.h"
#include "binutils/ld/overlay.h"

enum { JSR_EXTENDED = 0xBD };

typedef struct {
    const LinkLayout *layout;
    Arena *arena;
    ObjectSymbol *enter;
    Buffer code;
    Map stubs;    /* by their targets */
    Map reported; /* likewise */
} StubMaker;

static void add_relocation(StubMaker *maker, RelocationType type, int offset, ObjectSymbol *symbol,
                           int addend)
{
    PUSH(maker->arena, &maker->layout->overlays->stubs->relocations,
         (Relocation){type, (int)maker->code.size + offset, symbol, addend});
}

/* To the stack's analysis, a stub calls the runtime and then jumps to its target. */
static ObjectSymbol *add_stub(StubMaker *maker, ObjectSection *section, int offset)
{
    const Overlays *overlays = maker->layout->overlays;
    const Extent *extent = extent_at(maker->layout, section, offset);
    const char *name = extent ? extent_name(extent) : section->name;
    ObjectSymbol stub = {arena_printf(maker->arena, "%s" STUB_SUFFIX, name),
                         .is_defined = true,
                         .is_function = true,
                         .section = overlays->stubs,
                         .value = (int)maker->code.size,
                         .size = STUB_SIZE};
    add_relocation(maker, RELOCATE_CALL, 0, maker->enter, 0);
    add_relocation(maker, RELOCATE_WORD, 1, maker->enter, 0);
    add_relocation(maker, RELOCATE_JUMP, STUB_NUMBER_AT, &section->start, offset);
    add_relocation(maker, RELOCATE_WORD, STUB_TARGET_AT, &section->start, offset);
    buffer_add(&maker->code,
               (uint8_t[STUB_SIZE]){JSR_EXTENDED, [STUB_NUMBER_AT] = section->overlay}, STUB_SIZE);
    return object_add_symbol(maker->arena, overlays->own, stub);
}

static ObjectSymbol *stub_for(StubMaker *maker, ObjectSection *section, int offset)
{
    const intptr_t key[] = {(intptr_t)section, offset};
    if (!map_get_bytes(&maker->stubs, key, sizeof key))
        map_put_bytes(maker->arena, &maker->stubs, key, sizeof key,
                      add_stub(maker, section, offset));
    return map_get_bytes(&maker->stubs, key, sizeof key);
}

static void report_use(StubMaker *maker, const ObjectSection *section, const Relocation *use,
                       ObjectSymbol *target)
{
    Arena *arena = maker->arena;
    Diagnostics *diagnostics = maker->layout->link->diagnostics;
    const Extent *user = extent_at(maker->layout, section, use->offset);
    const intptr_t key[] = {(intptr_t)user, (intptr_t)target};
    if (!user || map_get_bytes(&maker->reported, key, sizeof key))
        return;
    map_put_bytes(arena, &maker->reported, key, sizeof key, target);
    const char *name = quoted_name(arena, *target->name ? target->name : target->section->name);
    report_error(diagnostics, place_of_extent(arena, user),
                 "%s uses %s, a constant of the overlay '%s', which may not be present",
                 quoted_name(arena, extent_name(user)), name,
                 section_overlay(arena, target->section->name));
    report_note(diagnostics, place_of(arena, target), "%s is defined here", name);
}

static bool is_start_of_function(const StubMaker *maker, const ObjectSymbol *symbol, int addend)
{
    const Extent *extent = extent_at(maker->layout, symbol->section, symbol->value + addend);
    return (names_code(symbol) && !addend) ||
           (extent && extent->symbol && extent->symbol->is_function &&
            extent->offset == symbol->value + addend);
}

/* Within the code that it has made, the compiler has seen to the uses of constants. */
static void follow(StubMaker *maker, const ObjectSection *section, int index, ObjectSymbol *target)
{
    Relocation *use = &section->relocations.items[index];
    bool is_within = section->overlay == target->section->overlay;
    bool is_vouched_for =
        section->object == target->object && section->object->assembly.has_compiled_code;
    bool is_address = takes_address(section, index);
    int bias = is_relative(use) * relocation_width(use->type); /* the PC is past the field */
    if (is_address ? is_start_of_function(maker, target, use->addend + bias) : !is_within) {
        use->symbol = stub_for(maker, target->section, target->value + use->addend + bias);
        use->addend = -bias;
    } else if (!is_within && !is_vouched_for) {
        report_use(maker, section, use, target);
    }
}

bool add_stubs(const LinkLayout *layout, ObjectSymbol *enter)
{
    Link *link = layout->link;
    StubMaker maker = {layout, link->arena, enter, .code = buffer_new(link->arena)};
    const ObjectSymbol *long_jump = link_definition(link, "_longjmp");
    if (long_jump && is_given(link, long_jump->object))
        long_jump = NULL;
    EACH_KEPT(section, link)
        EACH(i, &section->relocations) {
            Relocation *use = &section->relocations.items[i];
            ObjectSymbol *target = resolve(link, use->symbol);
            if (!target || !target->section || use->type == RELOCATE_REQUIRE)
                continue;
            if (target == long_jump)
                use->symbol = link_definition(link, "__leave_overlays");
            else if (target->section->overlay)
                follow(&maker, section, i, target);
        }
    layout->overlays->stubs->bytes = (uint8_t *)maker.code.bytes;
    layout->overlays->stubs->size = (int)maker.code.size;
    return !maker.reported.count;
}
