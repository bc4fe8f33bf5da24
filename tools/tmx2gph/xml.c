/* Builds the tree with expat. Entities can only be declared in a DOCTYPE, so refusing declarations
 * there keeps a file from growing as it is read; and expat itself never opens a file. */
#include "tools/tmx2gph/xml.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/command.h"

enum { DEEPEST = 64, MOST_ELEMENTS = 500000 };

typedef struct {
    Importer *importer;
    const Source *file;
    XML_Parser parser;
    Element *open; /* at first, one that stands for the file */
    int depth, count;
} TreeBuilder;

static Location current_place(const TreeBuilder *builder)
{
    return (Location){builder->file, (int)XML_GetCurrentLineNumber(builder->parser),
                      .column = (int)XML_GetCurrentColumnNumber(builder->parser) + 1};
}

static void open_element(void *data, const char *name, const char **attributes)
{
    TreeBuilder *builder = data;
    Arena *arena = builder->importer->arena;
    Element *element = NEW(arena, Element), *parent = builder->open;
    *element = (Element){current_place(builder), arena_string(arena, name), .parent = parent};
    for (; *attributes; attributes++)
        PUSH(arena, &element->attributes, arena_string(arena, *attributes));
    if (parent->last_child)
        parent->last_child->next = element;
    else
        parent->first_child = element;
    builder->open = parent->last_child = element;
    if (++builder->depth > DEEPEST || ++builder->count > MOST_ELEMENTS) {
        refuse(builder->importer, element->where,
               "a file may have at most %d elements, nested %d deep", MOST_ELEMENTS, DEEPEST);
        XML_StopParser(builder->parser, XML_FALSE);
    }
}

static void close_element(void *data, const char *name)
{
    (void)name;
    TreeBuilder *builder = data;
    builder->open = builder->open->parent;
    builder->depth--;
}

static void add_text(void *data, const char *text, int size)
{
    TreeBuilder *builder = data;
    if (!builder->open->text.arena)
        builder->open->text = buffer_new(builder->importer->arena);
    buffer_add(&builder->open->text, text, (size_t)size);
}

static void check_doctype(void *data, const char *name, const char *system_id,
                          const char *public_id, int has_declarations)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    TreeBuilder *builder = data;
    if (!has_declarations)
        return;
    refuse(builder->importer, current_place(builder),
           "entities and other declarations in a DOCTYPE are not supported");
    XML_StopParser(builder->parser, XML_FALSE);
}

static const Element *build_tree(Importer *importer, const Source *file)
{
    Element *top = NEW(importer->arena, Element);
    TreeBuilder builder = {importer, file, XML_ParserCreate(NULL), .open = top};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, open_element, close_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, check_doctype);
    if (XML_Parse(builder.parser, file->text, (int)file->size, XML_TRUE) != XML_STATUS_OK)
        refuse(importer, current_place(&builder), "bad XML: %s",
               XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    return has_failed(importer) ? NULL : top->first_child;
}

const Element *import_xml(Importer *importer, Location where, const char *path, const char *root)
{
    const Source *file = import_text(importer, where, path);
    if (!file)
        return NULL;
    if (file->text[strspn(file->text, " \t\n")] == '{') {
        refuse(importer, (Location){file, 1, .column = 0},
               "JSON is not supported; in Tiled, save the %s as XML (.tmx, .tsx or .tx)", root);
        return NULL;
    }
    const Element *element = build_tree(importer, file);
    if (!element || is_element(element, root))
        return element;
    refuse(importer, element->where, "expected a <%s> of Tiled's, not <%s>", root, element->name);
    return NULL;
}

bool is_element(const Element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

const Element *child_named(const Element *element, const char *name)
{
    EACH_CHILD(child, element)
        if (is_element(child, name))
            return child;
    return NULL;
}

const char *element_text(const Element *element)
{
    return element->text.size ? element->text.bytes : "";
}

const char *text_attribute(const Element *element, const char *name, const char *otherwise)
{
    for (int i = 0; i < element->attributes.count; i += 2)
        if (strcmp(element->attributes.items[i], name) == 0)
            return element->attributes.items[i + 1];
    return otherwise;
}

const char *needed_attribute(Importer *importer, const Element *element, const char *name)
{
    const char *text = text_attribute(element, name, "");
    if (!*text)
        refuse(importer, element->where, "this <%s> has no '%s'", element->name, name);
    return text;
}

double real_attribute(Importer *importer, const Element *element, const char *name,
                      double otherwise)
{
    const char *text = text_attribute(element, name, NULL);
    if (!text)
        return otherwise;
    char *end;
    double value = strtod(text, &end);
    if (end > text && !*end && fabs(value) <= FURTHEST)
        return value;
    refuse(importer, element->where, "'%s' must be a number from %d to %d, not '%s'", name,
           -FURTHEST, FURTHEST, text);
    return otherwise;
}

int whole_attribute(Importer *importer, const Element *element, const char *name, int least,
                    int otherwise)
{
    if (otherwise < least)
        needed_attribute(importer, element, name);
    double value = real_attribute(importer, element, name, otherwise);
    if (value >= least && value == floor(value))
        return (int)value;
    refuse(importer, element->where, "'%s' must be a whole number of at least %d, not %g", name,
           least, value);
    return least;
}

int colour_attribute(Importer *importer, const Element *element, const char *name)
{
    const char *text = text_attribute(element, name, "");
    const char *digits = text + (*text == '#');
    size_t length = strlen(digits);
    long colour = parse_hexadecimal(digits);
    if (*text && (colour < 0 || (length != 6 && length != 8)))
        refuse(importer, element->where, "'%s' must be a colour such as #FF00FF, not '%s'", name,
               text);
    if (colour < 0 || (length == 8 && colour >> 24 == 0))
        return NO_COLOUR;
    return (int)(colour & 0xFFFFFF);
}
