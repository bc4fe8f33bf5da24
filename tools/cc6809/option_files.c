/* Reads the files that @FILE names. White space parts their words, unless it is within single or
 * double quotes. A backslash, also within quotes, takes the next character as it is, or joins two
 * lines. Nothing else is special, and a path starts from the working folder. */
#include "tools/cc6809/option_files.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "support/buffer.h"
#include "support/file.h"

enum { MOST_OPTION_FILES = 2000 };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    VECTOR(char *) words;
    StringVector files, open_files;
} WordList;

typedef struct {
    const char *at;
    Location where;
} WordReader;

static bool add_word(WordList *list, char *word, Location where);

static char take_character(WordReader *reader)
{
    char c = *reader->at++;
    reader->where.column++;
    if (c == '\n')
        reader->where = (Location){reader->where.source, reader->where.line + 1, .column = 1};
    return c;
}

/* Returns whether a word follows. */
static bool skip_to_word(WordReader *reader)
{
    while (isspace((unsigned char)*reader->at) || strncmp(reader->at, "\\\n", 2) == 0)
        take_character(reader);
    return *reader->at;
}

/* Returns NULL after an error. */
static char *read_word(WordList *list, WordReader *reader)
{
    Buffer word = buffer_new(list->arena);
    Location start = reader->where;
    char quote = 0;
    while (*reader->at && (quote || !isspace((unsigned char)*reader->at))) {
        char c = take_character(reader);
        if (c == '\\' && *reader->at == '\n')
            take_character(reader);
        else if (c == '\\' && *reader->at)
            buffer_add_byte(&word, take_character(reader));
        else if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else
            buffer_add_byte(&word, c);
    }
    if (!quote)
        return word.bytes;
    report_error(list->diagnostics, start, "missing terminating %c character", quote);
    return NULL;
}

static bool add_words_of(WordList *list, const Source *file)
{
    if (strlen(file->text) < file->size)
        return report_error(list->diagnostics, NOWHERE,
                            "'%s' has a zero byte, so it is no file of options", file->name);
    for (WordReader reader = {file->text, {file, 1, .column = 1}}; skip_to_word(&reader);) {
        Location where = reader.where;
        char *word = read_word(list, &reader);
        if (!word || !add_word(list, word, where))
            return false;
    }
    return true;
}

static bool add_file(WordList *list, const char *path, Location where)
{
    EACH(i, &list->open_files)
        if (is_same_file(path, list->open_files.items[i]))
            return report_error(list->diagnostics, where, "'@%s' leads back to itself", path);
    if (list->files.count == MOST_OPTION_FILES)
        return report_error(list->diagnostics, where,
                            "there are more than the limit of %d files of options",
                            MOST_OPTION_FILES);
    PUSH(list->arena, &list->files, path);
    PUSH(list->arena, &list->open_files, path);
    const Source *file = file_read_text(list->arena, list->diagnostics, where, path);
    bool is_read = file && add_words_of(list, file);
    list->open_files.count--;
    return is_read;
}

static bool add_word(WordList *list, char *word, Location where)
{
    if (word[0] == '@' && access(word + 1, F_OK) == 0)
        return add_file(list, word + 1, where);
    PUSH(list->arena, &list->words, word);
    return true;
}

bool expand_option_files(Arena *arena, Diagnostics *diagnostics, CommandLine *line)
{
    WordList list = {.arena = arena, .diagnostics = diagnostics};
    PUSH(arena, &list.words, line->argv[0]);
    for (int i = 1; i < line->argc; i++)
        if (!add_word(&list, line->argv[i], NOWHERE))
            return false;
    PUSH(arena, &list.words, NULL);
    *line = (CommandLine){list.words.count - 1, list.words.items, list.files};
    return true;
}
