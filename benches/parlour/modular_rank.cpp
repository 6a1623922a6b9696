// Times the rank of a square CSV matrix on standard input: modular_rank PRIME ORDER.
// It calls M4RI for the prime 2, and otherwise FFLAS-FFPACK. Prints the seconds, then the rank.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <fflas-ffpack/ffpack/ffpack.h>
#include <givaro/modular.h>
#include <m4ri/m4ri.h>

int main(int, char **arguments) {
    const long prime = std::atol(arguments[1]);
    const int order = std::atoi(arguments[2]);
    std::vector<double> cells(order * order);
    mzd_t *bits = mzd_init(order, order);
    for (int index = 0; index < order * order; ++index) {
        if (std::scanf("%lf,", &cells[index]) != 1) return 1;
        mzd_write_bit(bits, index / order, index % order, cells[index] == 1);
    }
    const Givaro::Modular<double> field(prime);
    const auto start = std::chrono::steady_clock::now();
    const long rank =
        prime == 2 ? mzd_echelonize(bits, 0) : FFPACK::Rank(field, order, order, cells.data(), order);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("%f\n%ld\n", elapsed.count(), rank);
}
