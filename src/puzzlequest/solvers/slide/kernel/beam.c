/* Beam search: breadth-first, but of each layer only the cheapest boards go on.
 *
 * The search ends at the goal, when it stalls, or when it is stopped. It returns the moves to the
 * goal, or else to its best board. It proves nothing, so a board's cost may overestimate, and
 * boards that were met before are known by their hashes alone.
 */
#include "beam_cost.h"
#include "beam_weights.h"

enum { STALL_DEPTH = 40, BUCKETS = 2048, BATCH = 64, GOAL_HASH = 1 /* 0 is an empty place */ };
enum { CROWDING = 110 }; /* the cost of each doubling of the children with their gap on one cell */

typedef struct {
    uint32_t hash;
    int32_t cost; /* less that of the first board */
    uint8_t gap, move;
    uint8_t tiles[]; /* then their codes, with WALL_CODE at the gap */
} Node;

typedef struct {
    int32_t cost;
    uint32_t hash;
    uint32_t link : 24; /* 4 * the parent's place in its layer + the move */
    uint32_t gap : 8;
} Child;

/* A tile on a cell, in place of the gap. */
typedef struct {
    int32_t cost;
    uint32_t hash;
    uint8_t code, wide_code;
    uint8_t in_line; /* a bit for each move that takes it into or out of its home line along an edge */
} Placing;

typedef struct {
    const Puzzle *puzzle;
    const Costs *costs;
    Placing *placings;                       /* by tile and cell */
    uint8_t around[MAX_CELLS][4][AROUND];    /* by gap and move; the gap's own cell stands for a wall */
    int breadth, count, cheapest, seen_bits; /* count: the nodes in this layer */
    size_t node_bytes, link_words;
    char *layer, *next_layer;
    Child *children;
    uint32_t *seen;
    uint64_t *links; /* for each layer, a bit for each link that was taken */
} Beam;

static Node *node_at(const Beam *beam, char *layer, size_t index) {
    return (Node *)(layer + index * beam->node_bytes);
}

/* Add the cost of the reversed pairs that a child's move makes or undoes. */
static void add_reversals(const Beam *beam, Child *child) {
    const Puzzle *puzzle = beam->puzzle;
    const Node *node = node_at(beam, beam->layer, child->link / 4);
    int move = child->link % 4, tile = node->tiles[child->gap];
    int enters = beam->placings[tile * puzzle->cells + node->gap].in_line >> move & 1;
    int count = reversed_pairs(puzzle, node->tiles, is_vertical(move), tile, enters ? node->gap : child->gap);
    child->cost += (enters ? count : -count) * beam->costs->weights[REVERSED];
}

/* List the children of some nodes with their costs, and return how many there are. Short loops let
 * the processor work on several children at once. */
static size_t list_children(const Beam *beam, size_t first, size_t end, Child *children) {
    const Puzzle *puzzle = beam->puzzle;
    size_t cells = (size_t)puzzle->cells, count = 0, crossings = 0;
    Child *crossing[4 * BATCH]; /* those whose tile enters or leaves its home line */
    struct {
        const int16_t (*changes)[CODES];
        const uint8_t *codes, *around;
    } pairs[4 * BATCH];
    for (size_t parent = first; parent < end; parent++) {
        const Node *node = node_at(beam, beam->layer, parent);
        const Exits *exits = &puzzle->exits[node->gap][node->move];
        for (int k = 0; k < 3 || k < exits->count; k++) {
            Exit way = exits->each[k];
            children[count + (size_t)k] = (Child){0, 0, 4 * (uint32_t)parent + way.move, way.source};
        }
        count += (size_t)exits->count;
    }
    for (size_t i = 0; i < count; i++) {
        Child *child = crossing[crossings] = &children[i];
        const Node *node = node_at(beam, beam->layer, child->link / 4);
        size_t move = child->link % 4;
        const Placing *placings = &beam->placings[node->tiles[child->gap] * cells];
        const Placing *from = &placings[child->gap], *to = &placings[node->gap];
        pairs[i].changes = beam->costs->changes[move][to->wide_code];
        pairs[i].codes = node->tiles + cells;
        pairs[i].around = beam->around[node->gap][move];
        child->cost = node->cost + to->cost - from->cost;
        child->hash = node->hash + to->hash - from->hash;
        crossings += (from->in_line | to->in_line) >> move & 1;
    }
    for (size_t i = 0; i < count; i++) {
        int change = 0;
        for (int k = 0; k < AROUND; k++) change += pairs[i].changes[k][pairs[i].codes[pairs[i].around[k]]];
        children[i].cost += change;
    }
    while (crossings) add_reversals(beam, crossing[--crossings]);
    return count;
}

/* A logarithm to base 2, in 256ths, that is the same on every machine. */
static int logarithm(size_t number) {
    int whole = 0;
    while (number >> whole > 1) whole++;
    return 256 * whole + (int)((number << 8 >> whole) % 256);
}

/* Keep the cheapest children, in their order. A histogram finds the cut without sorting. Boards with
 * the gap in one place tend to be misjudged alike, so those in a crowd count as dearer. */
static size_t keep_cheapest(Beam *beam, size_t count) {
    Child *children = beam->children;
    int32_t lowest = INT32_MAX, highest = INT32_MIN, extra[MAX_CELLS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (children[i].cost < lowest) lowest = children[i].cost;
        if (children[i].cost > highest) highest = children[i].cost;
        extra[children[i].gap]++;
    }
    for (int cell = 0; cell < beam->puzzle->cells; cell++)
        if (extra[cell]) extra[cell] = CROWDING * logarithm((size_t)extra[cell]) / 256 - lowest;
    int histogram[BUCKETS], buckets = count < BUCKETS / 4 ? 4 * (int)count : BUCKETS;
    int shift = 0, last = 0, room = beam->breadth;
    memset(histogram, 0, (size_t)buckets * sizeof(int));
    while ((highest - lowest + CROWDING * logarithm(count) / 256) >> shift >= buckets) shift++;
    for (size_t i = 0; i < count; i++) histogram[(children[i].cost + extra[children[i].gap]) >> shift]++;
    while (last < buckets - 1 && histogram[last] < room) room -= histogram[last++];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int bucket = (children[i].cost + extra[children[i].gap]) >> shift,
            ties = (bucket == last) & (room > 0);
        children[kept] = children[i];
        kept += (bucket < last) | ties;
        room -= ties;
    }
    return kept;
}

/* Keep the children whose boards have not been met lately. */
static size_t keep_new(Beam *beam, size_t count) {
    Child *children = beam->children;
    size_t kept = 0, shift = 32 - (size_t)beam->seen_bits;
    for (size_t i = 0; i < count; i++) {
        if (i + BATCH < count) PREFETCH(&beam->seen[children[i + BATCH].hash >> shift]);
        uint32_t hash = children[i].hash, *seen = &beam->seen[hash >> shift];
        children[kept] = children[i];
        kept += *seen != hash;
        *seen = hash;
    }
    return kept;
}

/* Make the next layer of the children that were kept. */
static void make_layer(Beam *beam, size_t count, uint64_t *links) {
    const Puzzle *puzzle = beam->puzzle;
    int cells = puzzle->cells;
    int32_t lowest = INT32_MAX;
    memset(links, 0, beam->link_words * sizeof *links);
    for (size_t i = 0; i < count; i++) {
        Child child = beam->children[i];
        links[child.link / 64] |= (uint64_t)1 << child.link % 64;
        if (child.cost < lowest) {
            lowest = child.cost;
            beam->cheapest = (int)i;
        }
        const Node *parent = node_at(beam, beam->layer, child.link / 4);
        Node *node = node_at(beam, beam->next_layer, i);
        int move = child.link % 4, gap = parent->gap, source = child.gap, tile = parent->tiles[source];
        copy_chunks(node, parent, beam->node_bytes);
        slide_tile(node->tiles, tile, source, gap, puzzle->gap_home);
        slide_tile(node->tiles + cells, beam->placings[tile * cells + gap].code, source, gap, WALL_CODE);
        node->hash = child.hash;
        node->cost = child.cost;
        node->gap = (uint8_t)source;
        node->move = (uint8_t)move;
    }
    char *spare = beam->layer;
    beam->layer = beam->next_layer;
    beam->next_layer = spare;
    beam->count = (int)count;
}

/* Go one layer on, and return how many children there were. */
static size_t advance(Beam *beam, uint64_t *links) {
    size_t count = 0, end = (size_t)beam->count;
    for (size_t first = 0; first < end; first += BATCH)
        count +=
            list_children(beam, first, first + BATCH < end ? first + BATCH : end, beam->children + count);
    make_layer(beam, keep_new(beam, keep_cheapest(beam, count)), links);
    return count;
}

/* Nodes keep the order of their links, so the n-th node of a layer came by its n-th link. */
static Status write_moves(const Beam *beam, Job *job, size_t depth, int place) {
    if (!(job->moves = calloc(depth + 1, 1))) return NO_MEMORY;
    while (depth--) {
        const uint64_t *links = beam->links + depth * beam->link_words;
        int word = 0;
        while (count_bits(links[word]) <= place) place -= count_bits(links[word++]);
        uint64_t bits = links[word];
        while (place--) bits &= bits - 1;
        int link = 64 * word + lowest_bit(bits);
        job->moves[depth] = MOVE_LETTERS[link % 4];
        place = link / 4;
    }
    return FINISHED;
}

/* The place of the goal in this layer, or -1. */
static int find_goal(const Beam *beam) {
    for (int place = 0; place < beam->count; place++) {
        if (beam->children[place].hash != GOAL_HASH) continue;
        const uint8_t *tiles = node_at(beam, beam->layer, (size_t)place)->tiles;
        int cell = 0;
        while (cell < beam->puzzle->cells && tiles[cell] == cell) cell++;
        if (cell == beam->puzzle->cells) return place;
    }
    return -1;
}

static void set_root(Beam *beam, const Start *start) {
    const Puzzle *puzzle = beam->puzzle;
    Node *root = node_at(beam, beam->layer, 0);
    *root = (Node){GOAL_HASH, 0, start->gap, NO_MOVE};
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int tile = root->tiles[cell] = start->tiles[cell];
        root->tiles[puzzle->cells + cell] =
            cell == start->gap ? WALL_CODE : beam->placings[tile * puzzle->cells + cell].code;
        root->hash += (uint32_t)(tile - cell) * puzzle->hash_weights[cell];
    }
    beam->children[0].hash = root->hash;
    beam->count = 1;
    beam->cheapest = 0;
}

static Status run(Beam *beam, Job *job) {
    size_t depth = 0, capacity = 0, best_depth = 0;
    int32_t best_cost = 0;
    int best_place = 0;
    while (beam->count && depth < best_depth + STALL_DEPTH && !job_is_stopped(job)) {
        int goal = find_goal(beam);
        if (goal >= 0) return write_moves(beam, job, depth, goal);
        const Node *cheapest = node_at(beam, beam->layer, (size_t)beam->cheapest);
        /* Moves must earn half of what they cost, or a beam on a long board would drift for ever. */
        int32_t cost = cheapest->cost + (int32_t)depth * ONE_MOVE / 2;
        if (cost < best_cost) {
            best_cost = cost;
            best_depth = depth;
            best_place = beam->cheapest;
        }
        if (depth == capacity) {
            capacity += capacity / 4 + 64;
            uint64_t *grown = realloc(beam->links, capacity * beam->link_words * sizeof *grown);
            if (!grown) return NO_MEMORY;
            beam->links = grown;
        }
        job->nodes += advance(beam, beam->links + depth++ * beam->link_words);
    }
    return write_moves(beam, job, best_depth, best_place);
}

static void fill_placings(Beam *beam) {
    const Puzzle *puzzle = beam->puzzle;
    int width = puzzle->width, height = puzzle->cells / width;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int gap_cost = tile_cost(beam->costs, puzzle, puzzle->gap_home, cell);
        for (int tile = 0; tile < puzzle->cells; tile++) {
            Offset way = way_home(puzzle, tile, cell);
            int in_row = !way.down && is_edge(puzzle, 1, cell),
                in_column = !way.right && is_edge(puzzle, 0, cell);
            beam->placings[tile * puzzle->cells + cell] = (Placing){
                tile_cost(beam->costs, puzzle, tile, cell) - gap_cost,
                (uint32_t)(tile - puzzle->gap_home) * puzzle->hash_weights[cell], (uint8_t)code_of(CLIP, way),
                (uint8_t)code_of(CLIP + 1, way), (uint8_t)(3 * in_row + 12 * in_column)};
        }
        for (int move = 0; move < 4; move++)
            for (int k = 0; k < AROUND; k++) {
                Offset way = beam->costs->around[move][k];
                int row = puzzle->rows[cell] + way.down, column = puzzle->columns[cell] + way.right;
                int is_inside = row >= 0 && row < height && column >= 0 && column < width;
                beam->around[cell][move][k] = (uint8_t)(is_inside ? row * width + column : cell);
            }
    }
}

static void beam_free(Beam *beam) {
    free(beam->placings);
    free(beam->layer);
    free(beam->next_layer);
    free(beam->children);
    free(beam->seen);
    free(beam->links);
    free(beam);
}

static Beam *beam_new(const Puzzle *puzzle, const Costs *costs, int breadth) {
    Beam *beam = calloc(1, sizeof *beam);
    if (!beam) return NULL;
    size_t room = (size_t)breadth, cells = (size_t)puzzle->cells;
    beam->puzzle = puzzle;
    beam->costs = costs;
    beam->breadth = breadth;
    beam->seen_bits = 14;
    while (1 << beam->seen_bits < 4 * breadth) beam->seen_bits++;
    beam->node_bytes = in_chunks(offsetof(Node, tiles) + 2 * cells);
    beam->link_words = (4 * room + 63) / 64;
    beam->placings = malloc(cells * cells * sizeof(Placing));
    beam->layer = zeroed_table(room, beam->node_bytes);
    beam->next_layer = zeroed_table(room, beam->node_bytes);
    beam->children = zeroed_table(3 * room + 1, sizeof(Child));
    beam->seen = zeroed_table((size_t)1 << beam->seen_bits, sizeof *beam->seen);
    if (!beam->placings || !beam->layer || !beam->next_layer || !beam->children || !beam->seen) {
        beam_free(beam);
        return NULL;
    }
    fill_placings(beam);
    return beam;
}

Costs *costs_new(void) {
    Costs *costs = calloc(1, sizeof *costs);
    if (costs) fill_costs(costs, WEIGHTS);
    return costs;
}

Status beam_search(const Start *start, const Costs *costs, Job *job, int breadth) {
    Beam *beam = beam_new(start->puzzle, costs, breadth);
    if (!beam) return NO_MEMORY;
    set_root(beam, start);
    Status status = run(beam, job);
    beam_free(beam);
    return status;
}
