"""Times one call of FLINT: flint_operations.py CALL MODULUS RUNS FILE...

CALL is an expression in A and B, the matrices in the CSV files. MODULUS is 0 for none. Prints the
median seconds, then each number of the answer on a line of its own.
"""

import statistics
import sys
import time
from fractions import Fraction
from typing import Any

import flint


def read_matrix(path: str, modulus: int) -> Any:
    with open(path, encoding="utf-8") as file:
        cells = [line.strip().split(",") for line in file]
    if any("." in cell or "/" in cell for row in cells for cell in row):
        return flint.fmpq_mat([[flint.fmpq(*Fraction(cell).as_integer_ratio()) for cell in row] for row in cells])
    rows = [[int(cell) for cell in row] for row in cells]
    if modulus >= 2**64:
        return flint.fmpz_mod_mat(rows, flint.fmpz_mod_ctx(modulus))
    return flint.nmod_mat(rows, modulus) if modulus else flint.fmpz_mat(rows)


def main() -> None:
    sys.set_int_max_str_digits(0)
    call, modulus, runs, *paths = sys.argv[1:]
    matrices = {name: read_matrix(path, int(modulus)) for name, path in zip("AB", paths)}
    seconds = []
    for _ in range(int(runs)):
        start = time.perf_counter()
        answer = eval(call, matrices)
        seconds.append(time.perf_counter() - start)
    # `rref` also returns the rank and, over the integers, a denominator.
    if isinstance(answer, tuple):
        answer = flint.fmpq_mat(answer[0]) / answer[1] if len(answer) == 3 else answer[0]
    print(statistics.median(seconds), *(answer.entries() if hasattr(answer, "entries") else [answer]), sep="\n")


main()
