/* The custom properties that Tiled lets a map, a layer, a tile or an object have. A value is kept
 * as text until it is used, so that one which is never used cannot be wrong. */
#ifndef TOOLS_TMX2GPH_PROPERTIES_H
#define TOOLS_TMX2GPH_PROPERTIES_H

#include "tools/tmx2gph/xml.h"

typedef struct {
    Location where;
    const char *name, *type, *value;
} Property;

/* No two have the same name. */
typedef VECTOR(Property) Properties;

/* Each of these replaces what `properties` has of the same name. */
void set_property(Importer *importer, Properties *properties, Property property);
void inherit_properties(Importer *importer, Properties *properties, const Properties *from);
void read_properties(Importer *importer, Properties *properties, const Element *owner);

/* The `class` of an element, which some releases of Tiled call its `type`. */
const char *class_of(const Element *element, const char *otherwise);

#endif
