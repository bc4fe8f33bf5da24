/* Tiled's XML files as trees, and their attributes as numbers and colours. */
#ifndef TOOLS_TMX2GPH_XML_H
#define TOOLS_TMX2GPH_XML_H

#include "support/buffer.h"
#include "tools/tmx2gph/importer.h"

/* No position or size in pixels is further from 0, so that sums and products of them fit. */
enum { FURTHEST = 1000000, NO_COLOUR = -1 };

typedef struct Element {
    Location where;
    const char *name;
    StringVector attributes; /* a name, its value, and so on */
    Buffer text;             /* zeroed, if it has none */
    struct Element *parent, *first_child, *last_child, *next;
} Element;

#define EACH_CHILD(child, element) \
    for (const Element *child = (element)->first_child; child; child = child->next)

/* Returns the file's outermost element, which must have the name `root`; or NULL. */
const Element *import_xml(Importer *importer, Location where, const char *path, const char *root);

bool is_element(const Element *element, const char *name);
/* The first of that name, or NULL. */
const Element *child_named(const Element *element, const char *name);
const char *element_text(const Element *element);

const char *text_attribute(const Element *element, const char *name, const char *otherwise);
const char *needed_attribute(Importer *importer, const Element *element, const char *name);
/* A whole number from `least` to FURTHEST. It is needed if `otherwise` is less than `least`. */
int whole_attribute(Importer *importer, const Element *element, const char *name, int least,
                    int otherwise);
double real_attribute(Importer *importer, const Element *element, const char *name,
                      double otherwise);
/* As 0xRRGGBB, or NO_COLOUR if it is absent or wholly transparent. */
int colour_attribute(Importer *importer, const Element *element, const char *name);

#endif
