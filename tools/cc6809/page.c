/* -o NAME.html: fills in the form that mk/web.mk has made of emu6809/web/. */
#include <assert.h>
#include <b64/cencode.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <zlib.h>

#include "support/file.h"
#include "tools/cc6809/driver.h"
#include "tools/cc6809/form.h"

/* So that it stays text, between tags or in an attribute's quotes. */
static const char *as_html(Arena *arena, const char *text)
{
    Buffer html = buffer_new(arena);
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            buffer_printf(&html, "&#%d;", *text);
        else
            buffer_add_byte(&html, *text);
    return html.bytes;
}

/* Deflated, and then in base 64. */
static const char *as_data(Arena *arena, const char *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    char *packed = arena_allocate(arena, packed_size);
    int status = compress((Bytef *)packed, &packed_size, (const Bytef *)bytes, size);
    assert(status == Z_OK);
    (void)status;
    char *text = arena_allocate(arena, 2 * packed_size + sizeof "====\n");
    base64_encodestate state;
    base64_init_encodestate(&state);
    int length = base64_encode_block(packed, (int)packed_size, text, &state);
    base64_encode_blockend(text + length, &state);
    return text;
}

/* A page that is called index.html says nothing of its game by that. */
static const char *title_of(Driver *driver)
{
    const Options *options = &driver->options;
    if (options->title)
        return options->title;
    const char *name = with_extension(driver->arena, path_name(options->output), "");
    if (strcasecmp(name, "index") != 0)
        return name;
    return with_extension(driver->arena, path_name(options->inputs.items[0].path), "");
}

static const Source *read_part(Driver *driver, const char *name)
{
    const char *path = arena_printf(driver->arena, "%s/web/%s", driver->library_folder, name);
    if (access(path, F_OK) == 0)
        return file_read(driver->arena, driver->diagnostics, NOWHERE, path);
    report_error(driver->diagnostics, NOWHERE,
                 "a page needs '%s', which is left out if cc6809 is built with WEB=no", path);
    return NULL;
}

bool encode_page(Driver *driver, const Bundle *bundle, Buffer *file)
{
    Arena *arena = driver->arena;
    const Source *form = read_part(driver, "page.html");
    const Source *core = form ? read_part(driver, "core.wasm") : NULL;
    if (!core)
        return false;
    Buffer program = buffer_new(arena);
    bundle_encode(bundle, &program);
    const char *controls = driver->options.controls;
    const Blank blanks[] = {
        {"@TITLE@", as_html(arena, title_of(driver))},
        {"@CONTROLS@", as_html(arena, controls ? controls : "")},
        {"@CORE@", as_data(arena, core->text, core->size)},
        {"@PROGRAM@", as_data(arena, program.bytes, program.size)},
        {0},
    };
    fill_form(form->text, blanks, file);
    return true;
}
