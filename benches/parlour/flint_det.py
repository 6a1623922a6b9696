"""Times FLINT's determinant call alone: flint_det.py FILE RUNS. Prints the median seconds, then the value."""

import statistics
import sys
import time
from fractions import Fraction

import flint


def read_matrix(path: str) -> list[list[Fraction]]:
    """Reads a CSV file, or a general coordinate Matrix Market file."""
    with open(path, encoding="utf-8") as file:
        lines = [line for line in file if not line.startswith("%")]
    if not path.endswith(".mtx"):
        return [[Fraction(cell) for cell in line.split(",")] for line in lines]
    order = int(lines[0].split()[0])
    rows = [[Fraction(0)] * order for _ in range(order)]
    for line in lines[1:]:
        row, column, value = line.split()
        rows[int(row) - 1][int(column) - 1] = Fraction(value)
    return rows


def main() -> None:
    sys.set_int_max_str_digits(0)
    rows = read_matrix(sys.argv[1])
    if all(entry.denominator == 1 for row in rows for entry in row):
        matrix = flint.fmpz_mat([[entry.numerator for entry in row] for row in rows])
    else:
        matrix = flint.fmpq_mat([[flint.fmpq(entry.numerator, entry.denominator) for entry in row] for row in rows])
    seconds = []
    for _ in range(int(sys.argv[2])):
        start = time.perf_counter()
        value = matrix.det()
        seconds.append(time.perf_counter() - start)
    print(statistics.median(seconds), value)


main()
