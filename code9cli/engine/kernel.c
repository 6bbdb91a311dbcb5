/* The network's forward pass, in loops that a compiler vectorises. network.py describes the layers, and
   has the twin of this function, which must give the same integers. */

#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { CARD_ROWS = 4096, CARD_GROUPS = 38, SEAT_ROWS = 256, SEAT_GROUPS = 6, WIDE = 64, NARROW = 32 };
enum { SHIFT = 8, CEILING = 2047, OUTPUTS = 2, MAX_SEATS = 4, MAX_CARDS = 9 };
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
static void evaluate(const Weights *w, const uint16_t *in, int players, Units *kept, int32_t *out) {
    int16_t (*seats)[WIDE] = kept->seats, everyone[NARROW] = {0}, units[NARROW];
    kept->card_count = 0;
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
            memcpy(kept->cards[kept->card_count], card, sizeof card);
            kept->owners[kept->card_count++] = seat;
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

FOR_EACH_PROCESSOR
static void rate_moves(const Weights *w, const Units *kept, int players, const uint16_t *term, int count, int32_t *out) {
    int16_t subjects[SUBJECTS][NARROW];
    for (int seat = 0; seat < players; seat++)
        layer(w->policy_seat_layer, kept->seats[seat], w->policy_seat_bias, subjects[seat]);
    for (int card = 0; card < kept->card_count; card++)
        layer(w->policy_card_layer, kept->cards[card], subjects[kept->owners[card]], subjects[MAX_SEATS + card]);
    for (; count--; term += TERM_SIZE)
        out[term[0] % MAX_MOVES] += dot(subjects[term[1] % SUBJECTS], w->term_rows[term[2] % TERM_ROWS], NARROW);
}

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
    Units kept;
    int32_t outputs[MAX_SEATS * OUTPUTS + MAX_MOVES] = {0};
    evaluate(weights, inputs, players, &kept, outputs);
    if (count) rate_moves(weights, &kept, players, terms, count, outputs + players * OUTPUTS);
    int size = players * OUTPUTS + (count ? MAX_MOVES : 0);
    unsigned char bytes[sizeof outputs];
    for (int i = 0; i < size; i++)
        for (int byte = 0; byte < 4; byte++) bytes[i * 4 + byte] = (uint32_t)outputs[i] >> byte * 8;
    return PyBytes_FromStringAndSize((char *)bytes, size * 4);
}

static PyMethodDef methods[] = {{"forward", (PyCFunction)(void (*)(void))forward, METH_FASTCALL}, {NULL}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "kernel", NULL, 0, methods};

PyMODINIT_FUNC PyInit_kernel(void) { return PyModuleDef_Init(&module); }
