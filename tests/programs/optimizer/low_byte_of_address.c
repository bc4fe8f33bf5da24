/* A value that steps with a pointer may be only a byte, and so no index into the pointer's array.
 */
typedef struct {
    char name[3];
    unsigned score;
} Entry;

static Entry best[5] = {{"A", 1}, {"B", 2}, {"C", 3}, {"D", 4}, {"E", 5}};
static volatile unsigned char sum;

__attribute__((noinline)) static void add(unsigned char byte)
{
    sum += byte;
}

int main(void)
{
    for (const Entry *entry = best; entry != best + 5; entry++)
        add((unsigned)entry * 205 + entry->score);
    for (const Entry *entry = best; entry != best + 5; entry++)
        add(-(unsigned)entry * 205);
    return sum != 15;
}
