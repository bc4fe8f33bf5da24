/* Counts its runs in a file, and says what it finds there and in the file that comes with it. */
#include <debug.h>
#include <stdio.h>

static int first_byte(const char *name)
{
    FILE *file = fopen(name, "rb");
    if (!file)
        return '0';
    int byte = fgetc(file);
    fclose(file);
    return byte;
}

int main(void)
{
    int runs = first_byte("RUNS.SAV") + 1;
    FILE *file = fopen("RUNS.SAV", "wb");
    if (!file || fputc(runs, file) < 0 || fclose(file) != 0)
        return 1;
    debug_printf("run %c level %c\n", runs, first_byte("LEVEL.TXT"));
    return 0;
}
