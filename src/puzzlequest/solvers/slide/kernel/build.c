/* Building a pattern's table: breadth-first from the goal, on sets of bits.
 *
 * A move changes the block of all its entries alike, and most moves keep the rank, so whole
 * words are carried at once. Each block gathers from its neighbours and writes only its own
 * bits, and a layer reads only blocks of the other parity, so threads can share a layer.
 * They take blocks 64 at a time, since those share the words of the table.
 */
#include "kernel.h"

enum { MAX_RANKS = 40320, MAX_WORDS = MAX_RANKS / 64 };

struct Build {
    const Index *index;
    size_t words; /* that a block takes */
    uint64_t *seen, *frontier;
    uint8_t *in_frontier;  /* whether a block has any entry there */
    uint32_t home, dark;   /* on a chessboard: each move takes a tile to the other colour */
    uint32_t can_leave[4]; /* the cells from which each move stays on the board */
    uint64_t memory[];     /* of the three arrays */
};

Build *build_new(const Index *index, uint32_t tiles, int gap_home) {
    size_t words = (index->ranks + 63) / 64, all_words = index->block_count * words;
    Build *build = calloc(1, sizeof *build + 2 * all_words * sizeof(uint64_t) + index->block_count);
    if (!build) return NULL;
    build->index = index;
    build->words = words;
    build->seen = build->memory;
    build->frontier = build->seen + all_words;
    build->in_frontier = (uint8_t *)(build->frontier + all_words);
    for (int cell = 0; cell < index->cells; cell++) {
        build->dark |= (uint32_t)((cell / index->width + cell % index->width) % 2) << cell;
        for (int move = 0; move < 4; move++)
            if (neighbour(cell, move, index->width, index->cells) >= 0) build->can_leave[move] |= 1u << cell;
    }
    size_t goal = block_of(index, tiles, (unsigned)gap_home); /* with the rank 0 */
    build->seen[goal * build->words] = build->frontier[goal * build->words] = 1;
    build->in_frontier[goal] = 1;
    build->home = tiles;
    return build;
}

/* Find the ranks of a block that are one move from the frontier. Return whether there are any. */
static int gather(const Build *build, Block block, uint64_t *reached) {
    const Index *index = build->index;
    size_t words = build->words;
    int any = 0, steps[] = {-index->width, index->width, -1, 1};
    memset(reached, 0, words * sizeof *reached);
    for (int move = 0; move < 4; move++) {
        uint32_t free_cells = block.region & build->can_leave[move];
        int step = steps[move];
        uint32_t moved = block.cells & (step < 0 ? free_cells >> -step : free_cells << step);
        for (; moved; moved &= moved - 1) {
            int to = lowest_bit(moved), from = to - step;
            uint32_t before = block.cells ^ 1u << to ^ 1u << from;
            size_t source = block_of(index, before, (unsigned)to);
            if (!build->in_frontier[source]) continue;
            any = 1;
            const uint64_t *frontier = build->frontier + source * words;
            const uint16_t *reranked =
                reranked_by(index, block.cells ^ 1u << to, (unsigned)from, (unsigned)to);
            if (!reranked[0]) { /* the tile passes no other, so all ranks stay */
                for (size_t word = 0; word < words; word++) reached[word] |= frontier[word];
                continue;
            }
            for (size_t word = 0; word < words; word++)
                for (uint64_t bits = frontier[word]; bits; bits &= bits - 1) {
                    unsigned rank = reranked[word * 64 + (size_t)lowest_bit(bits)];
                    reached[rank / 64] |= (uint64_t)1 << rank % 64;
                }
        }
    }
    return any;
}

/* Mark the entries at this depth in the blocks from first to end. Return how many there are. */
size_t build_layer(Build *build, uint64_t *table, int depth, size_t first, size_t end) {
    const Index *index = build->index;
    size_t words = build->words, found = 0;
    uint64_t reached[MAX_WORDS];
    for (size_t number = first; number < end; number++) {
        Block block = index->blocks[number];
        if ((count_bits((block.cells ^ build->home) & build->dark) ^ depth) & 1) continue;
        size_t earlier = found;
        if (gather(build, block, reached))
            for (size_t word = 0, at = number * words; word < words; word++, at++) {
                uint64_t fresh = reached[word] & ~build->seen[at];
                build->frontier[at] = fresh;
                build->seen[at] |= fresh;
                found += (size_t)count_bits(fresh);
                for (; fresh && depth & 2; fresh &= fresh - 1)
                    table[((word * 64 + (size_t)lowest_bit(fresh)) * index->row + number) / 64] |=
                        (uint64_t)1 << number % 64;
            }
        build->in_frontier[number] = found > earlier;
    }
    return found;
}
