/* Reads <properties>. */
#include "tools/tmx2gph/properties.h"

#include <string.h>

enum { MOST_PROPERTIES = 255 };

void set_property(Importer *importer, Properties *properties, Property property)
{
    EACH(i, properties) {
        if (strcmp(properties->items[i].name, property.name) == 0) {
            properties->items[i] = property;
            return;
        }
    }
    if (properties->count == MOST_PROPERTIES)
        refuse(importer, property.where, "one thing may have at most %d properties",
               MOST_PROPERTIES);
    else
        PUSH(importer->arena, properties, property);
}

void inherit_properties(Importer *importer, Properties *properties, const Properties *from)
{
    EACH(i, from)
        set_property(importer, properties, from->items[i]);
}

void read_properties(Importer *importer, Properties *properties, const Element *owner)
{
    const Element *list = child_named(owner, "properties");
    if (!list)
        return;
    EACH_CHILD(child, list) {
        Property property = {child->where, needed_attribute(importer, child, "name"),
                             text_attribute(child, "type", "string"),
                             text_attribute(child, "value", element_text(child))};
        set_property(importer, properties, property);
    }
}

const char *class_of(const Element *element, const char *otherwise)
{
    const char *name = text_attribute(element, "class", text_attribute(element, "type", ""));
    return *name ? name : otherwise;
}
