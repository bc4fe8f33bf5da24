/* Constants that are stored packed.
 *
 * Once its initializer has been read, such a variable becomes an array of the stream's bytes, so no
 * later stage knows of it. The program must not take those for the values that it wrote, and so may
 * name the variable only in the two built-in functions here. */
#include "compiler/front/parse/parser.h"
#include "formats/pack.h"
#include "support/number.h"

static int stored_size(const SourceObject *object)
{
    return larger(size_of(object->type), object->initializer->end);
}

/* Returns NULL unless all the values are plain numbers. */
static const uint8_t *first_bytes(Parser *parser, const SourceObject *object)
{
    uint8_t *bytes = NEW_ARRAY(parser->unit->scratch, uint8_t, stored_size(object));
    spend_tokens(parser->preprocessor, stored_size(object), object->place);
    EACH(i, &object->initializer->values) {
        Constant constant;
        if (!store_initial_value(bytes, &object->initializer->values.items[i], &constant) ||
            constant.object)
            return NULL;
    }
    return bytes;
}

static void become_stream(Parser *parser, SourceObject *object, Buffer stream)
{
    const Type *byte = basic_type(TYPE_UCHAR);
    object->type = checked_array(parser, qualified(parser->arena, byte, QUALIFIER_CONST),
                                 (int64_t)stream.size, object->place);
    object->initializer = NEW(parser->arena, Initializer);
    object->initializer->end = size_of(object->type);
    for (int at = 0; at < object->initializer->end; at++) {
        Expr *value = new_constant(parser, byte, (uint8_t)stream.bytes[at], object->place);
        PUSH(parser->arena, &object->initializer->values, (InitialValue){at, 1, NULL, value});
    }
    object->is_stream = true;
}

static const char *objection_to_packing(const SourceObject *object)
{
    const Type *element = innermost_element(object->type);
    if (object->linkage == LINKAGE_EXTERNAL)
        return "it is not static, so another file could read it as if it were plain";
    if (!(element->qualifiers & QUALIFIER_CONST) || deep_qualifiers(element) & QUALIFIER_VOLATILE)
        return "it must be const, and not volatile";
    if (!object->initializer)
        return "this declaration has no initializer";
    if (object->is_used)
        return "it has already been used as if it were plain";
    return NULL;
}

static void refuse_packing(Parser *parser, SourceObject *object, Place place, const char *cause)
{
    error_at(parser->unit, place, "'%s' cannot be stored packed: %s", object->name, cause);
    object->is_invalid = true;
}

void pack_variable(Parser *parser, SourceObject *object, Place place)
{
    if (!object->attributes.is_packed || object->is_stream || object->is_invalid)
        return;
    const char *objection = objection_to_packing(object);
    if (objection) {
        refuse_packing(parser, object, place, objection);
        return;
    }
    const uint8_t *bytes = first_bytes(parser, object);
    if (!bytes) {
        refuse_packing(parser, object, place, "it holds an address, or what is no constant");
        return;
    }
    become_stream(parser, object,
                  pack_bytes(parser->unit->scratch, bytes, (size_t)stored_size(object)));
}

void check_packing(Parser *parser, SourceObject *object)
{
    if (object->attributes.is_packed && !object->is_stream)
        refuse_packing(parser, object, object->place, "it is no variable");
}

Expr *reject_packed_use(Parser *parser, SourceObject *object, Place place)
{
    object->is_used = true;
    if (object->is_invalid)
        return invalid_expr(parser, place);
    object->is_invalid = !object->is_stream; /* within its own initializer */
    return reject(parser, place, NULL, NULL,
                  "'%s' is stored packed, and can be used only as STREAM_OF(%s) and "
                  "UNPACKED_SIZE(%s) of <unpack.h>",
                  object->name, object->name, object->name);
}

static bool unpack_variable(Parser *parser, const SourceObject *object, Unpacked *unpacked)
{
    if (!object->initializer || object->is_automatic || object->attributes.is_weak ||
        !(innermost_element(object->type)->qualifiers & QUALIFIER_CONST) ||
        object->attributes.is_packed != object->is_stream)
        return false;
    const uint8_t *bytes = first_bytes(parser, object);
    size_t size = (size_t)stored_size(object);
    bool is_valid = bytes && unpack_bytes(parser->unit->scratch, bytes, size, unpacked);
    if (is_valid)
        spend_tokens(parser->preprocessor, (int)unpacked->bytes.size / 16, object->place);
    return is_valid;
}

/* Reads the name of a constant that starts with a stream. Returns NULL after an error. */
static SourceObject *parse_stream_name(Parser *parser)
{
    Place place = parser->token.place;
    const Name *name = expect_name(parser);
    SourceObject *object = name ? object_named(name) : NULL;
    if (!name || (object && object->is_invalid))
        return NULL;
    Unpacked unpacked;
    if (object && !object->has_unpacked_size && unpack_variable(parser, object, &unpacked)) {
        object->has_unpacked_size = true;
        object->unpacked_size = (int)unpacked.bytes.size;
    }
    if (object && object->has_unpacked_size)
        return object;
    error_at(parser->unit, place, "'%s' is no packed constant that is defined above", name->text);
    if (object)
        object->is_invalid = true; /* so that it is reported once */
    return NULL;
}

Expr *parse_stream_of(Parser *parser, Place place)
{
    SourceObject *object = parse_stream_name(parser);
    if (!object)
        return invalid_expr(parser, place);
    const Type *target = qualified(parser->arena, basic_type(TYPE_VOID), QUALIFIER_CONST);
    return converted(parser, make_address(parser, new_reference(parser, object, place), place),
                     pointer_to(parser->arena, target));
}

Expr *parse_unpacked_size(Parser *parser, Place place)
{
    SourceObject *object = parse_stream_name(parser);
    if (!object)
        return invalid_expr(parser, place);
    if (object->unpacked_size > LARGEST_OBJECT)
        return reject(parser, place, NULL, NULL, "'%s' unpacks to more than the limit of %d bytes",
                      object->name, LARGEST_OBJECT);
    object->is_used = true;
    return new_constant(parser, basic_type(TYPE_UINT), (uint64_t)object->unpacked_size, place);
}
