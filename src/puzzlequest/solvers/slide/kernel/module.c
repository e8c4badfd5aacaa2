/* The kernel's face to Python, on the stable ABI. _kernel.pyi describes each function.
 * Only pattern_db.py prepares the arguments, so they are checked only against the kernel's own limits.
 * All long work releases the GIL. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "kernel.h"

static PyObject *refuse(const char *what) {
    PyErr_SetString(PyExc_ValueError, what);
    return NULL;
}

/* A capsule's context is a Python object that its pointer depends on, and that it keeps alive. */
static PyObject *wrap(void *pointer, const char *name, PyCapsule_Destructor drop, PyObject *context) {
    if (!pointer) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(pointer, name, drop);
    if (capsule) PyCapsule_SetContext(capsule, Py_XNewRef(context));
    return capsule;
}

static void *unwrap(PyObject *capsule) { return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)); }

static void drop_plain(PyObject *capsule) {
    free(unwrap(capsule));
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
}

static Py_ssize_t table_bytes(const Index *index) { return (Py_ssize_t)(index->ranks * index->row / 8); }

static void drop_index(PyObject *capsule) { index_free(unwrap(capsule)); }

static PyObject *new_index(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned char width, height, count;
    if (!PyArg_ParseTuple(args, "bbb", &width, &height, &count)) return NULL;
    int cells = width * height; /* with more tiles, an entry's number or a region's would not fit */
    int most = cells <= 16 ? MAX_TILES : cells <= 24 ? 7 : 6;
    if (cells > PATTERN_CELLS || count > most) return refuse("the pattern is too large");
    Index *index = index_new(width, height, count);
    PyObject *capsule = wrap(index, "index", drop_index, NULL);
    if (!capsule) return NULL;
    return Py_BuildValue("Nnn", capsule, (Py_ssize_t)index->block_count, table_bytes(index));
}

static PyObject *new_build(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *owner;
    unsigned tiles;
    unsigned char gap_home;
    if (!PyArg_ParseTuple(args, "OIb", &owner, &tiles, &gap_home)) return NULL;
    const Index *index = PyCapsule_GetPointer(owner, "index");
    if (!index) return NULL;
    return wrap(build_new(index, tiles, gap_home), "build", drop_plain, owner);
}

static PyObject *grow(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    Py_buffer table;
    int depth;
    Py_ssize_t first, end;
    if (!PyArg_ParseTuple(args, "Ow*inn", &capsule, &table, &depth, &first, &end)) return NULL;
    Build *build = unwrap(capsule);
    PyThreadState *thread = PyEval_SaveThread();
    size_t found = build_layer(build, table.buf, depth, (size_t)first, (size_t)end);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&table);
    return PyLong_FromSize_t(found);
}

/* A board with its goal, and the memory of its IDA* search. */
typedef struct {
    Puzzle puzzle;
    Start start;
    IdaStar *ida_star;
} Search;

static void drop_search(PyObject *capsule) {
    ida_star_free(((Search *)unwrap(capsule))->ida_star);
    drop_plain(capsule);
}

/* Return whether the tuple fits. Its memoryview keeps the table in place for as long as it lives. */
static int read_lookup(Lookup *lookup, PyObject *tuple) {
    PyObject *index;
    Py_buffer table;
    const uint8_t *image;
    Py_ssize_t cells;
    if (!PyArg_ParseTuple(tuple, "Oy*Iy#I", &index, &table, &lookup->tiles, &image, &cells, &lookup->views))
        return 0;
    lookup->index = unwrap(index);
    lookup->table = table.buf;
    int fits = cells == lookup->index->cells && table.len == table_bytes(lookup->index);
    if (fits) memcpy(lookup->image, image, (size_t)cells);
    PyBuffer_Release(&table);
    return fits;
}

static Status search_init(Search *search, const uint8_t *tiles, PyObject *lookups) {
    Puzzle *puzzle = &search->puzzle;
    PerView views = 0;
    for (int i = 0; i < puzzle->lookup_count; i++) {
        if (!read_lookup(&puzzle->lookups[i], PyTuple_GetItem(lookups, i))) return BAD_TABLE;
        views |= puzzle->lookups[i].views;
    }
    puzzle->view_count = count_bits(views);
    puzzle_prepare(puzzle);
    return start_init(&search->start, puzzle, tiles);
}

static PyObject *new_search(PyObject *Py_UNUSED(module), PyObject *args) {
    const uint8_t *tiles;
    Py_ssize_t cells;
    unsigned char width, gap_home;
    PyObject *lookups;
    int may_use_vectors;
    if (!PyArg_ParseTuple(args, "y#bbO!p", &tiles, &cells, &width, &gap_home, &PyTuple_Type, &lookups,
                          &may_use_vectors))
        return NULL;
    if (cells > MAX_CELLS || PyTuple_Size(lookups) > MAX_LOOKUPS) return refuse("the search is too large");
    Search *search = calloc(1, sizeof *search);
    PyObject *capsule = wrap(search, "search", drop_search, lookups);
    if (!capsule) return NULL;
    Puzzle *puzzle = &search->puzzle;
    puzzle->width = width;
    puzzle->cells = (int)cells;
    puzzle->gap_home = gap_home;
    puzzle->lookup_count = (int)PyTuple_Size(lookups);
    puzzle->uses_vectors = may_use_vectors && puzzle->lookup_count && has_vectors();
    if (search_init(search, tiles, lookups) == BAD_TABLE) {
        Py_DECREF(capsule);
        return refuse("the tables lead to no solution");
    }
    return Py_BuildValue("Ni", capsule, search->start.estimate);
}

static PyObject *new_costs(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return wrap(costs_new(), "costs", drop_plain, NULL);
}

typedef struct {
    PyObject *should_stop;
    PyThreadState *thread;
} Caller;

/* Take the GIL for a moment. Ctrl-C, or any other exception, stops the search too. */
static int ask_caller(void *context, uint64_t nodes) {
    Caller *caller = context;
    PyEval_RestoreThread(caller->thread);
    PyObject *answer = PyErr_CheckSignals()
                           ? NULL
                           : PyObject_CallFunction(caller->should_stop, "K", (unsigned long long)nodes);
    int stop = !answer || PyObject_IsTrue(answer);
    Py_XDECREF(answer);
    caller->thread = PyEval_SaveThread();
    return stop;
}

static PyObject *finish(Caller *caller, Job *job, Status status) {
    PyEval_RestoreThread(caller->thread);
    if (status == NO_MEMORY) PyErr_NoMemory();
    PyObject *result = NULL;
    if (!PyErr_Occurred()) result = Py_BuildValue("zK", job->moves, (unsigned long long)job->nodes);
    free(job->moves);
    return result;
}

static PyObject *ida_star(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    int bound;
    const char *opening;
    Caller caller;
    if (!PyArg_ParseTuple(args, "OisO", &capsule, &bound, &opening, &caller.should_stop)) return NULL;
    Search *search = PyCapsule_GetPointer(capsule, "search");
    if (!search) return NULL;
    if (bound < 0 || bound > search->start.estimate + MAX_EXCESS) return refuse("no such bound");
    if (!search->ida_star && !(search->ida_star = ida_star_new(&search->start))) return PyErr_NoMemory();
    Job job = {ask_caller, &caller, 0, NODES_BETWEEN_POLLS, NULL};
    caller.thread = PyEval_SaveThread();
    return finish(&caller, &job, ida_star_round(search->ida_star, &job, bound, opening));
}

static PyObject *beam(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *costs_capsule;
    int breadth;
    Caller caller;
    if (!PyArg_ParseTuple(args, "OOiO", &capsule, &costs_capsule, &breadth, &caller.should_stop)) return NULL;
    const Search *search = PyCapsule_GetPointer(capsule, "search");
    const Costs *costs = search ? PyCapsule_GetPointer(costs_capsule, "costs") : NULL;
    if (!costs) return NULL;
    if (breadth < 1 || breadth > 1 << 22) return refuse("no such breadth");
    Job job = {ask_caller, &caller, 0, NODES_BETWEEN_POLLS, NULL};
    caller.thread = PyEval_SaveThread();
    return finish(&caller, &job, beam_search(&search->start, costs, &job, breadth));
}

static PyMethodDef functions[] = {
    {"new_index", new_index, METH_VARARGS, NULL},
    {"new_build", new_build, METH_VARARGS, NULL},
    {"grow", grow, METH_VARARGS, NULL},
    {"new_costs", new_costs, METH_NOARGS, NULL},
    {"new_search", new_search, METH_VARARGS, NULL},
    {"ida_star", ida_star, METH_VARARGS, NULL},
    {"beam", beam, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED}, /* the module has no state, and its work runs without the GIL anyway */
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = functions, .m_slots = slots};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
