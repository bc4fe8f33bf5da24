/* Fuzzes tmx2gph. The input is tried as each kind of file that a map is made of. No file is read
 * from the disk: a path gets the input or a good file of its kind, by its extension. */
#include <assert.h>
#include <png.h>
#include <string.h>

#include "support/file.h"
#include "tools/tmx2gph/output.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { SIDE = 32, PNG_ROOM = 4096 };

static const struct {
    const char *extension, *text;
} good_files[] = {
    {".tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' source='a.tsx'/><layer><data encoding='csv'>1,2</data></layer>"
             "<objectgroup><object template='a.tx'/></objectgroup></map>"},
    {".tsx", "<tileset name='a' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"},
    {".tx", "<template><tileset firstgid='1' source='a.tsx'/><object gid='2'/></template>"},
};

static Source good_picture(Arena *arena, const char *path)
{
    uint8_t greys[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        greys[i] = (uint8_t)(i * i / 7);
    png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE};
    png_alloc_size_t size = PNG_ROOM;
    char *bytes = NEW_ARRAY(arena, char, PNG_ROOM);
    bool is_written = png_image_write_to_memory(&image, bytes, &size, 0, greys, 0, NULL);
    assert(is_written);
    return (Source){path, bytes, size};
}

static Source *read_good_file(Arena *arena, Diagnostics *diagnostics, Location where,
                              const char *path)
{
    (void)diagnostics;
    (void)where;
    Source *file = NEW(arena, Source);
    for (int i = 0; i < COUNT_OF(good_files); i++)
        if (strcmp(path_extension(path), good_files[i].extension) == 0)
            *file = (Source){path, good_files[i].text, strlen(good_files[i].text)};
    if (!file->text)
        *file = good_picture(arena, path);
    return file;
}

static void try_as(const char *path, const char *mode, const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {.command = "tmx2gph"};
    Importer importer = {arena_new(), &diagnostics, .read_file = read_good_file};
    Source input = {path, arena_copy(importer.arena, data, size), size};
    map_put(importer.arena, &importer.files, path, &input);
    ConvertOptions options = {
        .tileset = "a.tsx",
        .colours = {video_mode_named(mode), .takes_nearest = true, .key = NO_COLOUR}};
    PUSH(importer.arena, &options.maps, is_csv(path) ? path : "a.tmx");
    Converted converted;
    Output output;
    bool is_done =
        convert_maps(&importer, &options, &converted) &&
        make_output(&importer, &converted, &(OutputOptions){"a", "a.h", .mode = mode}, &output);
    assert(diagnostics.errors == !is_done);
    arena_free(importer.arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"a.tmx", "a.tsx", "a.tx", "a.csv"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        try_as(paths[i], size % 2 ? "cg6" : "320_16", data, size);
    return 0;
}
