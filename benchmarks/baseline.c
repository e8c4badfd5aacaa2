/* The yardstick of slides.py: textbook IDA* on Manhattan distances, for the 15-puzzle.
 * Reads 16 tiles a board, and prints each optimal length. */
#include <stdio.h>
#include <stdlib.h>

static int tiles[16], far[16][16];

static int descend(int gap, int came_from, int estimate, int moves_left) {
    int sources[] = {gap - 4, gap + 4, gap % 4 ? gap - 1 : -1, gap % 4 < 3 ? gap + 1 : -1};
    if (!estimate) return 1;
    for (int move = 0; move < 4; move++) {
        int source = sources[move];
        if (source < 0 || source > 15 || source == came_from) continue;
        int tile = tiles[source], after = estimate + far[tile][gap] - far[tile][source];
        if (after >= moves_left) continue;
        tiles[gap] = tile;
        if (descend(source, gap, after, moves_left - 1)) return 1;
        tiles[source] = tile;
    }
    return 0;
}

int main(void) {
    for (int tile = 1; tile < 16; tile++)
        for (int cell = 0; cell < 16; cell++)
            far[tile][cell] = abs((tile - 1) / 4 - cell / 4) + abs((tile - 1) % 4 - cell % 4);
    for (;;) {
        int gap = 0, estimate = 0;
        for (int cell = 0; cell < 16; cell++) {
            if (scanf("%d", &tiles[cell]) != 1) return 0;
            if (!tiles[cell]) gap = cell;
            estimate += far[tiles[cell]][cell];
        }
        int bound = estimate;
        while (!descend(gap, -1, estimate, bound)) bound += 2;
        printf("%d\n", bound);
    }
}
