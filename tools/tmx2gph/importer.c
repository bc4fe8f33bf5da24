/* Reads each file once, and remembers which were read, for the rule that make is given. */
#include "tools/tmx2gph/importer.h"

#include "support/file.h"

bool refuse(Importer *importer, Location where, const char *format, ...)
{
    if (has_failed(importer))
        return false;
    va_list arguments;
    va_start(arguments, format);
    report(importer->diagnostics, SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
    return false;
}

const char *path_from(Importer *importer, Location where, const char *name)
{
    return path_beside(importer->arena, where.source->name, name);
}

static const Source *import_file(Importer *importer, Location where, const char *path)
{
    if (has_failed(importer))
        return NULL;
    Source *file = map_get(&importer->files, path);
    if (file)
        return file;
    file = importer->read_file(importer->arena, importer->diagnostics, where, path);
    map_put(importer->arena, &importer->files, path, file);
    PUSH(importer->arena, &importer->paths, path);
    return file;
}

const Source *import_text(Importer *importer, Location where, const char *path)
{
    const Source *file = import_file(importer, where, path);
    return file ? source_as_text(importer->arena, importer->diagnostics, file) : NULL;
}

const Picture *import_picture(Importer *importer, Location where, const char *path)
{
    const Source *file = import_file(importer, where, path);
    if (!file)
        return NULL;
    Picture *picture = map_get(&importer->pictures, path);
    if (!picture)
        picture = picture_decode(importer->arena, importer->diagnostics, file);
    map_put(importer->arena, &importer->pictures, path, picture);
    return picture;
}
