/* The network's forward pass. network.py describes the layers, and has the twin of this function, which must give
   the same integers. */

#ifndef WITHOUT_PYTHON /* as the tests build it for other processors */
#include <Python.h>
#endif

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O3") /* many Pythons are built with -O2, which unrolls too little */
#endif

#include "vectors.h"

enum { CARD_ROWS = 4096, CARD_GROUPS = 38, SEAT_ROWS = 256, SEAT_GROUPS = 6, WIDE = 64, NARROW = 32 };
enum { SHIFT = 8, CEILING = 2047, OUTPUTS = 3, MAX_SEATS = 4, MAX_CARDS = 9 };
enum { INPUTS = MAX_SEATS * (1 + SEAT_GROUPS + MAX_CARDS * CARD_GROUPS) };
enum { TERM_ROWS = 4096, TERM_SIZE = 3, MAX_MOVES = 40, MAX_TERMS = MAX_MOVES * (4 + 3 * 16), SUBJECTS = 64 };

typedef struct {
    int16_t card_rows[CARD_ROWS][WIDE], card_layer[NARROW][WIDE], card_bias[NARROW];
    int16_t seat_rows[SEAT_ROWS][NARROW], seat_layer[NARROW][WIDE];
    int16_t table_layer[NARROW][WIDE], table_bias[NARROW], output[OUTPUTS][NARROW];
    int16_t policy_seat_layer[NARROW][WIDE], policy_seat_bias[NARROW], policy_card_layer[NARROW][WIDE];
    int16_t term_rows[TERM_ROWS][NARROW];
} Weights;

/* What the policy head takes over from the evaluation. */
typedef struct {
    int16_t seats[MAX_SEATS][WIDE], cards[MAX_SEATS * MAX_CARDS][WIDE];
    int owners[MAX_SEATS * MAX_CARDS], card_count;
} Units;

/* The operations of vectors.h to use. All that takes them is inlined, and so compiled once for each set. */
typedef struct {
    void (*add)(int16_t *, const int16_t *, int);
    Partial (*multiply)(const int16_t *, const int16_t *, int);
} Vectors;

INLINE int16_t clip(int32_t value) { return value < 0 ? 0 : value > CEILING ? CEILING : value; }

INLINE int32_t dot(Vectors v, const int16_t *one, const int16_t *other) {
    int32_t sums[4];
    Partial partial = v.multiply(one, other, NARROW);
    total(partial, partial, partial, partial, sums);
    return sums[0] >> SHIFT;
}

INLINE void layer(Vectors v, const int16_t (*weights)[WIDE], const int16_t *in, const int16_t *bias, int16_t *out) {
    int32_t sums[NARROW];
    for (int j = 0; j < NARROW; j += 4)
        total(v.multiply(weights[j], in, WIDE), v.multiply(weights[j + 1], in, WIDE),
              v.multiply(weights[j + 2], in, WIDE), v.multiply(weights[j + 3], in, WIDE), sums + j);
    for (int j = 0; j < NARROW; j++) sums[j] = (sums[j] >> SHIFT) + bias[j];
    for (int j = 0; j < NARROW; j++) out[j] = clip(sums[j]);
}

INLINE void evaluate(Vectors v, const Weights *w, const uint16_t *in, int players, Units *kept, int32_t *out) {
    int16_t (*seats)[WIDE] = kept->seats, everyone[NARROW] = {0}, units[NARROW];
    kept->card_count = 0;
    for (int seat = 0; seat < players; seat++) {
        int16_t bias[NARROW] = {0}, pooled[WIDE] = {0};
        int cards = *in++ % (MAX_CARDS + 1);
        for (int group = 0; group < SEAT_GROUPS; group++) v.add(bias, w->seat_rows[*in++ % SEAT_ROWS], NARROW);
        while (cards--) {
            int16_t sums[WIDE] = {0}, *card = kept->cards[kept->card_count];
            for (int group = 0; group < CARD_GROUPS; group++) v.add(sums, w->card_rows[*in++ % CARD_ROWS], WIDE);
            for (int j = 0; j < WIDE; j++) card[j] = clip(sums[j]);
            kept->owners[kept->card_count++] = seat;
            layer(v, w->card_layer, card, w->card_bias, units);
            for (int j = 0; j < NARROW; j++) {
                pooled[j] += units[j];
                pooled[NARROW + j] = units[j] > pooled[NARROW + j] ? units[j] : pooled[NARROW + j];
            }
        }
        layer(v, w->seat_layer, pooled, bias, seats[seat]);
        for (int j = 0; j < NARROW; j++) everyone[j] += seats[seat][j];
    }
    for (int seat = 0; seat < players; seat++) {
        for (int j = 0; j < NARROW; j++) seats[seat][NARROW + j] = everyone[j] - seats[seat][j];
        layer(v, w->table_layer, seats[seat], w->table_bias, units);
        for (int j = 0; j < OUTPUTS; j++) *out++ = dot(v, w->output[j], units);
    }
}

INLINE void rate_moves(Vectors v, const Weights *w, const Units *kept, int players, const uint16_t *term, int count,
                       int32_t *out) {
    int16_t subjects[SUBJECTS][NARROW];
    for (int seat = 0; seat < players; seat++)
        layer(v, w->policy_seat_layer, kept->seats[seat], w->policy_seat_bias, subjects[seat]);
    for (int card = 0; card < kept->card_count; card++)
        layer(v, w->policy_card_layer, kept->cards[card], subjects[kept->owners[card]], subjects[MAX_SEATS + card]);
    for (; count--; term += TERM_SIZE)
        out[term[0] % MAX_MOVES] += dot(v, subjects[term[1] % SUBJECTS], w->term_rows[term[2] % TERM_ROWS]);
}

typedef struct {
    const Weights *weights;
    const uint16_t *inputs, *terms;
    int players, term_count;
} Request;

INLINE void run(Vectors v, Request r, int32_t *out) {
    Units kept;
    evaluate(v, r.weights, r.inputs, r.players, &kept, out);
    if (r.term_count) rate_moves(v, r.weights, &kept, r.players, r.terms, r.term_count, out + r.players * OUTPUTS);
}

static void run_anywhere(Request request, int32_t *out) { run((Vectors){add, multiply}, request, out); }

#ifdef AVX2
AVX2 static void run_avx2(Request request, int32_t *out) { run((Vectors){add_avx2, multiply_avx2}, request, out); }
#endif

static void (*fastest_run)(Request, int32_t *) = run_anywhere;

static void choose_instructions(void) {
#ifdef AVX2
    if (has_avx2()) fastest_run = run_avx2;
#endif
}

#ifndef WITHOUT_PYTHON
static const void *contents(PyObject *view, size_t size) {
    if (!PyMemoryView_Check(view)) return NULL;
    Py_buffer *buffer = PyMemoryView_GET_BUFFER(view);
    return (size_t)buffer->len >= size && PyBuffer_IsContiguous(buffer, 'C') ? buffer->buf : NULL;
}

static PyObject *forward(PyObject *module, PyObject *const *arguments, Py_ssize_t given) {
    const Weights *weights = given == 5 ? contents(arguments[0], sizeof(Weights)) : NULL;
    const uint16_t *inputs = weights ? contents(arguments[1], INPUTS * sizeof(uint16_t)) : NULL;
    const uint16_t *terms = inputs ? contents(arguments[3], MAX_TERMS * TERM_SIZE * sizeof(uint16_t)) : NULL;
    long players = terms ? PyLong_AsLong(arguments[2]) : 0, count = terms ? PyLong_AsLong(arguments[4]) : 0;
    if (players < 1 || players > MAX_SEATS || count < 0 || count > MAX_TERMS)
        return PyErr_Format(PyExc_ValueError, "forward takes the weights, inputs, players, terms and their count");
    int32_t outputs[MAX_SEATS * OUTPUTS + MAX_MOVES] = {0};
    fastest_run((Request){weights, inputs, terms, players, count}, outputs);
    int size = players * OUTPUTS + (count ? MAX_MOVES : 0);
    unsigned char bytes[sizeof outputs];
    for (int i = 0; i < size; i++)
        for (int byte = 0; byte < 4; byte++) bytes[i * 4 + byte] = (uint32_t)outputs[i] >> byte * 8;
    return PyBytes_FromStringAndSize((char *)bytes, size * 4);
}

static PyMethodDef methods[] = {{"forward", (PyCFunction)(void (*)(void))forward, METH_FASTCALL}, {NULL}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "kernel", NULL, 0, methods};

PyMODINIT_FUNC PyInit_kernel(void) {
    choose_instructions();
    return PyModuleDef_Init(&module);
}
#endif
