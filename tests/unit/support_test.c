#include <stdlib.h>
#include <string.h>

#include "support/bitset.h"
#include "support/buffer.h"
#include "support/file.h"
#include "support/map.h"
#include "support/vector.h"
#include "tests/unit/unit.h"

static void vectors_keep_their_order(void)
{
    Arena *arena = arena_new();
    IntVector numbers = {0};
    for (int i = 0; i < 1000; i++)
        PUSH(arena, &numbers, i);
    REMOVE_AT(&numbers, 0);
    CU_ASSERT_EQUAL(POP(&numbers), 999);
    CU_ASSERT_EQUAL(numbers.count, 998);
    EACH(i, &numbers)
        CU_ASSERT_EQUAL(numbers.items[i], i + 1);
    arena_free(arena);
}

static void maps_find_what_was_put_last(void)
{
    Arena *arena = arena_new();
    Map map = {0};
    int values[500];
    CU_ASSERT_PTR_NULL(map_get(&map, "key0"));
    for (int i = 0; i < COUNT_OF(values); i++)
        map_put(arena, &map, arena_printf(arena, "key%d", i), &values[i]);
    map_put(arena, &map, "key7", NULL);
    for (int i = 0; i < COUNT_OF(values); i++)
        CU_ASSERT_PTR_EQUAL(map_get(&map, arena_printf(arena, "key%d", i)),
                            i == 7 ? NULL : &values[i]);
    arena_free(arena);
}

static void bitsets_cross_word_boundaries(void)
{
    Arena *arena = arena_new();
    Bitset first = bitset_new(arena, 200), second = bitset_new(arena, 200);
    bitset_add(first, 63);
    bitset_add(second, 64);
    bitset_add(second, 199);
    CU_ASSERT_TRUE(bitset_unite(first, second));
    CU_ASSERT_FALSE(bitset_unite(first, second));
    int sum = 0;
    EACH_BIT(bit, first)
        sum += bit;
    CU_ASSERT_EQUAL(sum, 63 + 64 + 199);
    arena_free(arena);
}

static void buffers_grow_and_stay_strings(void)
{
    Arena *arena = arena_new();
    Buffer text = buffer_new(arena);
    buffer_printf(&text, "%100s", "x");
    buffer_add_word(&text, 'y' << 8 | 'z');
    CU_ASSERT_EQUAL(text.size, 102);
    CU_ASSERT_STRING_EQUAL(text.bytes + 99, "xyz");
    arena_free(arena);
}

static void text_is_the_same_from_every_system(void)
{
    Arena *arena = arena_new();
    Diagnostics quiet = {0};
    const char saved[] = "\357\273\277a\r\nb\rc\n\032junk";
    const Source *text = source_as_text(arena, &quiet, &(Source){"f", saved, sizeof saved - 1});
    CU_ASSERT_STRING_EQUAL(text->text, "a\nb\nc\n");
    CU_ASSERT_PTR_NULL(source_as_text(arena, &quiet, &(Source){"f", "\377\376a", 4}));
    CU_ASSERT_EQUAL(quiet.errors, 1);
    arena_free(arena);
}

static void messages_show_the_line_and_a_caret(void)
{
    char *shown;
    size_t size;
    Diagnostics diagnostics = {.command = "test", .stream = open_memstream(&shown, &size)};
    Source source = {"a.c", "one\n\ttwo\n", 9};
    report_error(&diagnostics, (Location){&source, 2, .column = 3}, "bad %s", "word");
    report_warning(&diagnostics, NOWHERE, "odd");
    fclose(diagnostics.stream);
    CU_ASSERT_STRING_EQUAL(shown, "a.c:2:3: error: bad word\n\ttwo\n\t ^\ntest: warning: odd\n");
    free(shown);
}

UNIT_TESTS(TEST(vectors_keep_their_order), TEST(maps_find_what_was_put_last),
           TEST(bitsets_cross_word_boundaries), TEST(buffers_grow_and_stay_strings),
           TEST(text_is_the_same_from_every_system), TEST(messages_show_the_line_and_a_caret));
