/* The tile solver's kernel. Only module.c knows about Python.
 *
 * A board is a byte for each cell, in reading order. A tile is named by its home, the cell where
 * it belongs, and so is the gap. The goal is therefore always 0, 1, 2 ... */
#ifndef PUZZLEQUEST_KERNEL_H
#define PUZZLEQUEST_KERNEL_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#elif defined(_M_X64)
#include <xmmintrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define PREFETCH(address) ((void)(address))
#endif

enum {
    MAX_CELLS = 256,    /* a tile is a byte */
    MAX_EXCESS = 150,   /* of IDA*'s bound over the estimate: no round that long would ever end */
    PATTERN_CELLS = 25, /* of a board that has pattern databases */
    MAX_TILES = 8,      /* in a pattern: 8! ranks fit 16 bits */
    MAX_VIEWS = 4,
    MAX_LOOKUPS = 16, /* in all views together */
    NODES_BETWEEN_POLLS = 1 << 17
};

typedef enum { FINISHED, STOPPED, NO_MEMORY, BAD_TABLE } Status;

/* Count the bits of a word: the top byte says how many are set in its high half, and byte 3 in its low. */
static inline uint64_t count_halves(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x01010101u;
}
static inline int count_bits(uint64_t word) {
    return (uint8_t)((count_halves(word) >> 56) + (count_halves(word) >> 24));
}

static inline int lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

/* Like calloc, for memory that is read at random. */
void *zeroed_table(size_t count, size_t size);

/* Boards and nodes are padded to whole chunks, which copy faster than a call to memcpy. */
enum { CHUNK = 16 };
static inline size_t in_chunks(size_t bytes) { return (bytes + CHUNK - 1) / CHUNK * CHUNK; }
static inline void copy_chunks(void *to, const void *from, size_t bytes) {
    size_t at = 0;
    do memcpy((char *)to + at, (const char *)from + at, CHUNK);
    while ((at += CHUNK) < bytes);
}

/* The cell that the gap reaches by move 0 to 3, or -1 off the board. */
#define MOVE_LETTERS "UDLR"
enum { NO_MOVE = 4, CUT_OFF = 5 }; /* in place of a last move: any may follow, or none */
static inline int is_vertical(int move) { return move < 2; }
static inline int opposite(int move) { return move ^ 1; }
static inline int neighbour(int cell, int move, int width, int cells) {
    switch (move) {
    case 0: return cell >= width ? cell - width : -1;
    case 1: return cell + width < cells ? cell + width : -1;
    case 2: return cell % width > 0 ? cell - 1 : -1;
    default: return cell % width < width - 1 ? cell + 1 : -1;
    }
}

/* pattern_db.c */

typedef struct {
    uint32_t cells;  /* where the pattern's tiles stand, a bit a cell */
    uint32_t region; /* the free cells that the gap can reach */
} Block;

/* The blocks of one set of cells follow each other. A word for the even cells and one for the odd
 * have 3 bits a cell, with the number of its region, and above those the number of the first block. */
typedef uint64_t Regions[2];
enum { MAX_REGIONS = 8, FIRST_BLOCK_SHIFT = 40, LOW_CELLS = 12 };

/* Where the entries lie in the table of any pattern with so many tiles. */
typedef struct {
    int width, cells, count;
    size_t ranks, block_count;
    uint32_t row; /* the bits of one rank: the blocks, rounded up to whole words */
    Block *blocks;
    uint16_t *reranked; /* by i, j and rank: the rank once the i-th tile in reading order is the j-th */
    Regions *regions;   /* by the number of a set of cells, which is the sum of these two: */
    uint32_t by_high_cells[1 << (PATTERN_CELLS - LOW_CELLS)];
    uint16_t by_low_cells[1 << LOW_CELLS];
} Index;

/* A board as one pattern sees it: from the low bits up, its cells, its rank, and how many moves
 * of the pattern's tiles it is from the goal. One word is quicker to update than three fields. */
typedef uint64_t Part;
enum { RANK_SHIFT = 32, MOVES_SHIFT = 48 };
static inline uint32_t cells_of(Part part) { return (uint32_t)part; }
static inline unsigned rank_of(Part part) { return (uint16_t)(part >> RANK_SHIFT); }

Index *index_new(int width, int height, int count);
void index_free(Index *index);
int part_measure(Part *part, const Index *index, const uint64_t *table, uint32_t tiles, uint8_t *board,
                 int gap);

/* The new rank for each old one, when a tile moves between two cells. The set holds neither. */
static inline const uint16_t *reranked_by(const Index *index, uint32_t others, unsigned from, unsigned to) {
    uint64_t places =
        count_halves((uint64_t)(others & ((1u << from) - 1)) << 32 | (others & ((1u << to) - 1)));
    return &index->reranked[((places >> 56) * (size_t)index->count + (uint8_t)(places >> 24)) * index->ranks];
}

/* A part after one of its tiles has moved, but still with its old number of moves. */
static inline Part part_after(const Index *index, Part part, unsigned from, unsigned to) {
    Part rank = reranked_by(index, cells_of(part) ^ 1u << from, from, to)[rank_of(part)];
    return part ^ 1u << from ^ 1u << to ^ (rank ^ rank_of(part)) << RANK_SHIFT;
}

static inline uint32_t block_of(const Index *index, uint32_t cells, unsigned gap) {
    uint32_t set = index->by_high_cells[cells >> LOW_CELLS] + index->by_low_cells[cells % (1 << LOW_CELLS)];
    uint64_t word = index->regions[set][gap % 2];
    return (uint32_t)((word >> FIRST_BLOCK_SHIFT) + (word >> gap / 2 * 3 & 7));
}

/* The number of a part's bit in its table. Most moves keep the rank, so they stay near in memory. */
static inline uint32_t entry_of(const Index *index, Part part, unsigned gap) {
    return rank_of(part) * index->row + block_of(index, cells_of(part), gap);
}

/* Given the entry of a part that still has its parent's moves: 1 if it is a move farther, else 0. */
static inline uint64_t is_farther(const uint64_t *table, uint32_t entry, Part part) {
    return ~(table[entry / 64] >> entry % 64 ^ ((part >> MOVES_SHIFT) + 1) >> 1) & 1;
}

static inline Part with_moves_changed(Part part, uint64_t farther) {
    return part + ((2 * farther - 1) << MOVES_SHIFT);
}

/* build.c */

typedef struct Build Build;
Build *build_new(const Index *index, uint32_t tiles, int gap_home);
size_t build_layer(Build *build, uint64_t *table, int depth, size_t first, size_t end);

/* puzzle.c */

/* A number for each view, in a byte each, so that one addition changes them all. */
typedef uint32_t PerView;
#define ONE_EACH 0x01010101u

/* A table, and the rotation or reflection of the board under which it is read. The lookups of a
 * view share out the tiles, so their distances add up to a lower bound. Views may share lookups. */
typedef struct {
    const Index *index;
    const uint64_t *table;
    uint32_t tiles; /* of the pattern, a bit each */
    PerView views;  /* 1 for each that it belongs to */
    uint8_t image[PATTERN_CELLS];
} Lookup;

typedef struct {
    uint8_t move, source; /* the cell whose tile slides */
} Exit;

/* The moves that the gap can make from a cell without going back, in the order of MOVE_LETTERS. */
typedef struct {
    int count;
    Exit each[4];
} Exits;

/* What searches know about all boards with one size and goal. The caller gives the first
 * two lines, and puzzle_prepare does the rest. It never changes after that. */
typedef struct {
    int width, cells, gap_home, view_count, lookup_count, uses_vectors;
    Lookup lookups[MAX_LOOKUPS];
    uint8_t lookups_of[PATTERN_CELLS][MAX_VIEWS + 1]; /* by tile; filled up with lookup_count */
    int steps[4];
    uint8_t rows[MAX_CELLS], columns[MAX_CELLS];
    Exits exits[MAX_CELLS][CUT_OFF + 1]; /* by gap and last move */
    uint32_t hash_weights[MAX_CELLS];    /* a board's hash sums its tiles times these */
} Puzzle;

/* A board to solve. */
typedef struct {
    const Puzzle *puzzle;
    uint8_t tiles[MAX_CELLS], gap;
    int estimate, estimates[MAX_VIEWS]; /* the highest, and each view's */
    Part parts[MAX_LOOKUPS];
} Start;

void puzzle_prepare(Puzzle *puzzle);
Status start_init(Start *start, const Puzzle *puzzle, const uint8_t *tiles);
int manhattan_change(const Puzzle *puzzle, const uint8_t *tiles, int gap, int move);

static inline void slide_tile(uint8_t *tiles, int tile, int source, int gap, int gap_home) {
    tiles[gap] = (uint8_t)tile;
    tiles[source] = (uint8_t)gap_home;
}

/* ida_star.c and beam.c */

typedef struct {
    int (*should_stop)(void *context, uint64_t nodes); /* asked every few milliseconds */
    void *context;
    uint64_t nodes, next_poll;
    char *moves; /* out: letters for the caller to free, or NULL for none */
} Job;

static inline int job_is_stopped(Job *job) {
    if (job->nodes < job->next_poll) return 0;
    job->next_poll = job->nodes + NODES_BETWEEN_POLLS;
    return job->should_stop(job->context, job->nodes);
}

int has_vectors(void); /* whether this processor can run ida_star_avx512.c */

typedef struct IdaStar IdaStar;
IdaStar *ida_star_new(const Start *start);
void ida_star_free(IdaStar *search);
Status ida_star_round(IdaStar *search, Job *job, int bound, const char *opening);

typedef struct Costs Costs;
Costs *costs_new(void);
Status beam_search(const Start *start, const Costs *costs, Job *job, int breadth);

#endif
