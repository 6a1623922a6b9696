// Times LinBox's determinant call alone, on a square CSV file of integers from standard input.
// Prints the seconds, then the value.

#include <linbox/linbox-config.h>

#include <givaro/zring.h>
#include <linbox/matrix/dense-matrix.h>
#include <linbox/solutions/det.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <vector>

int main() {
    std::vector<long> entries;
    for (long entry; std::cin >> entry; std::cin.ignore()) {
        entries.push_back(entry);
    }
    const size_t order = std::lround(std::sqrt(entries.size()));
    Givaro::ZRing<Givaro::Integer> integers;
    LinBox::DenseMatrix<Givaro::ZRing<Givaro::Integer>> matrix(integers, order, order);
    for (size_t index = 0; index < entries.size(); index++) {
        matrix.setEntry(index / order, index % order, Givaro::Integer(entries[index]));
    }
    Givaro::Integer value;
    const auto start = std::chrono::steady_clock::now();
    LinBox::det(value, matrix);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << elapsed.count() << ' ' << value << '\n';
}
