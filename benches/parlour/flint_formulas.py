"""Times FLINT's arithmetic alone: flint_formulas.py KIND FILE. Prints the minimum seconds, then the value.

python-flint has no matrix of polynomials, so those determinants are loops over its own types.
"""

import functools
import itertools
import re
import sys
import time

import flint


def expand_by_minors(rows: list[list[flint.fmpz_mpoly]]) -> flint.fmpz_mpoly:
    """Computes the determinant by Laplace expansion, with memoised minors."""
    minors = {(): 1}
    for size, row in enumerate(reversed(rows), 1):
        minors = {
            columns: sum(
                (-1) ** index * row[column] * minors[columns[:index] + columns[index + 1 :]]
                for index, column in enumerate(columns)
            )
            for columns in itertools.combinations(range(len(rows)), size)
        }
    return minors.popitem()[1]


def interpolate_determinant(layers: list[flint.fmpz_mat]) -> flint.fmpz_poly:
    """Computes the determinant by Newton interpolation at integers. `layers` has each power's coefficients."""
    degree = (len(layers) - 1) * layers[0].nrows()
    points = range(-degree // 2, degree // 2 + 1)
    values = [functools.reduce(lambda total, layer: total * point + layer, layers[::-1]).det() for point in points]
    result, product = flint.fmpz_poly(), flint.fmpz_poly([1])
    for step, point in enumerate(points, 1):
        result += product * values[0]
        product *= flint.fmpz_poly([-point, 1])
        values = [(after - before) // step for before, after in itertools.pairwise(values)]
    return result


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as file:
        cells = [line.strip().split(",") for line in file]
    if sys.argv[1] == "general":
        context = flint.fmpz_mpoly_ctx.get([name for row in cells for name in row], "lex")
        symbols = iter(context.gens())
        compute, matrix = expand_by_minors, [[next(symbols) for _ in row] for row in cells]
    elif sys.argv[1] == "univariate":
        rows = [[list(map(int, re.findall(r"(-?\d+)\*x", cell))) for cell in row] for row in cells]
        powers = range(len(rows[0][0]))
        compute, matrix = interpolate_determinant, [flint.fmpz_mat([[cell[power] for cell in row] for row in rows]) for power in powers]
    else:
        compute, matrix = flint.fmpz_mat.charpoly, flint.fmpz_mat([list(map(int, row)) for row in cells])
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        value = compute(matrix)
        seconds.append(time.perf_counter() - start)
    print(min(seconds), re.sub(r"(?:\+ )?\((-\d+)\)", r"\1", str(value)))


main()
