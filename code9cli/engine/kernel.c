/* The network's forward pass, in loops that a compiler vectorises. network.py describes the layers, and
   has the twin of this function, which must give the same integers. */

#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { CARD_ROWS = 4096, CARD_GROUPS = 38, SEAT_ROWS = 256, SEAT_GROUPS = 6, WIDE = 64, NARROW = 32 };
enum { SHIFT = 8, CEILING = 2047, OUTPUTS = 2, MAX_SEATS = 4, MAX_CARDS = 9 };
enum { INPUTS = MAX_SEATS * (1 + SEAT_GROUPS + MAX_CARDS * CARD_GROUPS) };

typedef struct {
    int16_t card_rows[CARD_ROWS][WIDE], card_layer[NARROW][WIDE], card_bias[NARROW];
    int16_t seat_rows[SEAT_ROWS][NARROW], seat_layer[NARROW][WIDE];
    int16_t table_layer[NARROW][WIDE], table_bias[NARROW], output[OUTPUTS][NARROW];
} Weights;

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O3", "no-loop-unroll-and-jam") /* which leaves the sums of rows unvectorised */
#endif

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

static inline int16_t clip(int32_t value) { return value < 0 ? 0 : value > CEILING ? CEILING : value; }

static inline int32_t dot(const int16_t *one, const int16_t *other, int length) {
    int32_t sum = 0;
    for (int i = 0; i < length; i++) sum += one[i] * other[i];
    return sum >> SHIFT;
}

static inline void layer(const int16_t (*weights)[WIDE], const int16_t *in, const int16_t *bias, int16_t *out) {
    int32_t sums[NARROW];
    for (int j = 0; j < NARROW; j++) sums[j] = dot(weights[j], in, WIDE);
    for (int j = 0; j < NARROW; j++) out[j] = clip(sums[j] + bias[j]);
}

FOR_EACH_PROCESSOR
static void run(const Weights *w, const uint16_t *in, int players, int32_t *out) {
    int16_t seats[MAX_SEATS][WIDE], everyone[NARROW] = {0}, units[NARROW];
    for (int seat = 0; seat < players; seat++) {
        int16_t bias[NARROW] = {0}, pooled[WIDE] = {0};
        int cards = *in++ % (MAX_CARDS + 1);
        for (int group = 0; group < SEAT_GROUPS; group++, in++)
            for (int j = 0; j < NARROW; j++) bias[j] += w->seat_rows[*in % SEAT_ROWS][j];
        while (cards--) {
            int16_t card[WIDE] = {0};
            for (int group = 0; group < CARD_GROUPS; group++, in++)
                for (int j = 0; j < WIDE; j++) card[j] += w->card_rows[*in % CARD_ROWS][j];
            for (int j = 0; j < WIDE; j++) card[j] = clip(card[j]);
            layer(w->card_layer, card, w->card_bias, units);
            for (int j = 0; j < NARROW; j++) {
                pooled[j] += units[j];
                pooled[NARROW + j] = units[j] > pooled[NARROW + j] ? units[j] : pooled[NARROW + j];
            }
        }
        layer(w->seat_layer, pooled, bias, seats[seat]);
        for (int j = 0; j < NARROW; j++) everyone[j] += seats[seat][j];
    }
    for (int seat = 0; seat < players; seat++) {
        for (int j = 0; j < NARROW; j++) seats[seat][NARROW + j] = everyone[j] - seats[seat][j];
        layer(w->table_layer, seats[seat], w->table_bias, units);
        for (int j = 0; j < OUTPUTS; j++) *out++ = dot(w->output[j], units, NARROW);
    }
}

static const void *contents(PyObject *view, size_t size) {
    if (!PyMemoryView_Check(view)) return NULL;
    Py_buffer *buffer = PyMemoryView_GET_BUFFER(view);
    return (size_t)buffer->len >= size && PyBuffer_IsContiguous(buffer, 'C') ? buffer->buf : NULL;
}

static PyObject *forward(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    const Weights *weights = count == 3 ? contents(arguments[0], sizeof(Weights)) : NULL;
    const uint16_t *inputs = weights ? contents(arguments[1], INPUTS * sizeof(uint16_t)) : NULL;
    long players = inputs ? PyLong_AsLong(arguments[2]) : 0;
    if (players < 1 || players > MAX_SEATS)
        return PyErr_Format(PyExc_ValueError, "forward takes views of the weights and inputs, and the players");
    int32_t outputs[MAX_SEATS * OUTPUTS];
    unsigned char bytes[sizeof outputs];
    run(weights, inputs, players, outputs);
    for (int i = 0; i < players * OUTPUTS * 4; i++) bytes[i] = (uint32_t)outputs[i / 4] >> i % 4 * 8;
    return PyBytes_FromStringAndSize((char *)bytes, players * OUTPUTS * 4);
}

static PyMethodDef methods[] = {{"forward", (PyCFunction)(void (*)(void))forward, METH_FASTCALL}, {NULL}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "kernel", NULL, 0, methods};

PyMODINIT_FUNC PyInit_kernel(void) { return PyModuleDef_Init(&module); }
