/* Collects and numbers names. */
#include "tools/tmx2gph/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/file.h"

Name *add_name(Importer *importer, Names *names, Location where, const char *text)
{
    Name *name = map_get(&names->by_text, text);
    if (!name) {
        name = NEW(importer->arena, Name);
        *name = (Name){where, text, 0};
        map_put(importer->arena, &names->by_text, text, name);
        PUSH(importer->arena, &names->list, name);
    }
    return name;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp((*(Name *const *)one)->text, (*(Name *const *)other)->text);
}

bool number_names(Importer *importer, Names *names, int most, const char *what)
{
    if (names->list.count > most)
        return refuse(importer, names->list.items[most]->where,
                      "'%s' is one too many: there are %d %s, and the most is %d",
                      names->list.items[most]->text, names->list.count, what, most);
    if (names->list.count)
        qsort(names->list.items, (size_t)names->list.count, sizeof(Name *), compare_names);
    EACH(i, &names->list)
        names->list.items[i]->number = i + 1;
    return true;
}

const char *as_identifier(Arena *arena, const char *text)
{
    char *identifier = arena_string(arena, text);
    for (char *at = identifier; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)toupper((unsigned char)*at) : '_';
    return identifier;
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *file = path_name(path);
    return arena_copy(arena, file, strlen(file) - strlen(path_extension(path)));
}
