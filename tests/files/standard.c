/* What C says of files, which the host's library must agree with. The result is the line of the
 * first check that fails, or 0. It leaves LEFT.TXT open, for exit to close. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    if (!(condition))    \
    return __LINE__

static char line[300];
static FILE *left;

static int lines(void)
{
    FILE *file = fopen("A.TXT", "w+");
    CHECK(file && fprintf(file, "%250s%d %s\n", "", -4567, "name") == 261);
    CHECK(fputs("two\n", file) >= 0 && fputc(0xFF, file) == 0xFF && putc('!', file) == '!');
    rewind(file);
    int number;
    /* NOLINTNEXTLINE(cert-err34-c) */
    CHECK(fscanf(file, "%d %4s", &number, line) == 2 && number == -4567 && ftell(file) == 260);
    CHECK(strcmp(line, "name") == 0 && ungetc('x', file) == 'x' && ftell(file) == 259);
    CHECK(fgets(line, 9, file) && strcmp(line, "x\n") == 0);
    fpos_t place;
    CHECK(!fgetpos(file, &place) && fgets(line, 3, file) && strcmp(line, "tw") == 0);
    CHECK(!fsetpos(file, &place) && fgets(line, 9, file) && strcmp(line, "two\n") == 0);
    CHECK(getc(file) == 0xFF && fgets(line, 9, file) && strcmp(line, "!") == 0 && feof(file));
    CHECK(!fgets(line, 9, file) && fscanf(file, "%s", line) == EOF && !ferror(file));
    CHECK(ungetc('y', file) == 'y' && !feof(file) && fgetc(file) == 'y' && fgetc(file) == EOF);
    return fclose(file) ? __LINE__ : 0;
}

static int items(void)
{
    FILE *file = fopen("A.TXT", "rb");
    CHECK(file && fread(line, 100, 3, file) == 2 && feof(file) && fread(line, 0, 1, file) == 0);
    CHECK(fputc('a', file) == EOF && ferror(file) && errno == EBADF && fprintf(file, "a") < 0);
    clearerr(file);
    CHECK(!ferror(file) && !feof(file) && fseek(file, -1, SEEK_SET) && fseek(file, 0, 7));
    CHECK(freopen("A.TXT", "ab", file) == file && fwrite("abcdef", 3, 2, file) == 2);
    CHECK(fflush(NULL) == 0);
    FILE *again = fopen("A.TXT", "r");
    CHECK(again && !fseek(again, -4, SEEK_END) && ftell(again) == 269 && getc(again) == 'c');
    CHECK(!fclose(again) && !fclose(file) && !remove("A.TXT"));
    CHECK(!fopen("A.TXT", "r") && errno == ENOENT && strstr(strerror(errno), "No such file"));
    return 0;
}

static void write_more(void)
{
    fputs(" late", left);
}

int main(void)
{
    int failed = lines();
    if (!failed)
        failed = items();
    left = fopen("LEFT.TXT", "w");
    CHECK(left && fputs("early", left) >= 0 && !atexit(write_more));
    return failed;
}
