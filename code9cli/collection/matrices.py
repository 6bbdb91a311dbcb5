"""The little linear algebra that ratings need, for sparse, symmetric, positive definite matrices."""

from collections.abc import Iterable, Iterator
from math import sqrt
from operator import mul

Matrix = list[dict[int, float]]
"""Each row's entries that are not zero, by column."""

LARGEST_EXACT_BLOCK = 500
"""An exact inverse takes cubic time: a few seconds at this size."""


def dot(one: Iterable[float], other: Iterable[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def solve(matrix: Matrix, wanted: list[float]) -> list[float]:
    """The vector that the matrix turns into `wanted`, by conjugate gradients scaled by the diagonal."""
    answer, rest = [0.0] * len(wanted), wanted
    direction, last_size, enough = answer, 1.0, None
    for _ in range(2 * len(wanted) + 10):
        scaled = [value / matrix[at][at] for at, value in enumerate(rest)]
        size = dot(rest, scaled)
        enough = size * 1e-12 if enough is None else enough
        if size <= enough:
            break
        direction, last_size = _plus(scaled, size / last_size, direction), size
        image = [dot(row.values(), map(direction.__getitem__, row)) for row in matrix]
        length = size / dot(direction, image)
        answer, rest = _plus(answer, length, direction), _plus(rest, -length, image)
    return answer


def _plus(vector: list[float], times: float, other: list[float]) -> list[float]:
    return [value + times * added for value, added in zip(vector, other, strict=True)]


def inverse_diagonal(matrix: Matrix) -> list[float]:
    """Exact within blocks of up to `LARGEST_EXACT_BLOCK` linked rows, and an estimate in larger ones."""
    diagonal = [0.0] * len(matrix)
    for block in _blocks(matrix):
        find = _exact_diagonal if len(block) <= LARGEST_EXACT_BLOCK else _rough_diagonal
        for at, value in zip(block, find(matrix, block), strict=True):
            diagonal[at] = value
    return diagonal


def _blocks(matrix: Matrix) -> Iterator[list[int]]:
    seen: set[int] = set()
    for first in range(len(matrix)):
        if first not in seen:
            seen.add(first)
            block = [first]
            for row in block:
                fresh = [column for column in matrix[row] if column not in seen]
                seen.update(fresh)
                block += fresh
            yield block


def _exact_diagonal(matrix: Matrix, block: list[int]) -> Iterator[float]:
    """By Cholesky's factor: the answer is the squared length of each column of its inverse."""
    factor: list[list[float]] = []
    for at in block:
        row: list[float] = []
        for column, above in zip(block, factor, strict=False):
            row.append((matrix[at].get(column, 0.0) - dot(row, above)) / above[-1])
        factor.append([*row, sqrt(matrix[at][at] - dot(row, row))])
    for first, top in enumerate(factor):
        inverse = [1 / top[-1]]
        for below in factor[first + 1 :]:
            inverse.append(-dot(below[first:], inverse) / below[-1])
        yield dot(inverse, inverse)


def _rough_diagonal(matrix: Matrix, block: list[int]) -> Iterator[float]:
    """Allows for a shift of the whole block, and for each row's own neighbours, but for nothing between."""
    shift = 1 / sum(sum(matrix[at].values()) for at in block)
    for at in block:
        row = matrix[at]
        through_neighbours = sum(
            value**2 / matrix[other][other] for other, value in row.items() if other != at
        )
        yield shift + 1 / (row[at] - through_neighbours)
