/* Runs the kernel without Python, for test_other_processors.py. It reads the weights and then requests from
   standard input, and writes the outputs of each. */

#include <stdint.h>
#include <stdio.h>

#ifdef UNKNOWN_PROCESSOR
#undef __x86_64__
#endif
#define WITHOUT_PYTHON
#include "../../code9cli/engine/kernel.c"

int main(void) {
    static Weights weights;
    static struct { uint16_t players, term_count, inputs[INPUTS], terms[MAX_TERMS * TERM_SIZE]; } in;
    choose_instructions();
    fputs(fastest_run == run_anywhere ? "baseline" : "AVX2", stderr);
    if (!fread(&weights, sizeof weights, 1, stdin)) return 1;
    while (fread(&in, sizeof in, 1, stdin)) {
        int32_t outputs[MAX_SEATS * OUTPUTS + MAX_MOVES] = {0};
        fastest_run((Request){&weights, in.inputs, in.terms, in.players, in.term_count}, outputs);
        fwrite(outputs, sizeof *outputs, in.players * OUTPUTS + MAX_MOVES, stdout);
    }
    return 0;
}
