"""The combinations that several like dice can show, and in how many ways."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple


class Pool(NamedTuple):
    """A combination is the rising indices of its faces. Combinations are ranked as words are in a dictionary.

    >>> pool = Pool.of(2, ["hit", "miss", "hit"])
    >>> [pool.combination(rank) for rank in range(pool.size)], pool.ways
    ([((0, 0), 4), ((0, 1), 4), ((1, 1), 1)], 9)
    """

    dice: int
    copies: tuple[int, ...]
    """By face: how many equal it, or 0 if an earlier one does."""

    @classmethod
    def of(cls, dice: int, faces: Sequence[Any]) -> "Pool":
        return cls(dice, copies_of(faces))

    @property
    def size(self) -> int:
        return comb(self.dice + len(self.copies) - self.copies.count(0) - 1, self.dice)

    @property
    def ways(self) -> int:
        return int(sum(self.copies) ** self.dice)

    @lru_cache(1 << 13)  # noqa: B019 (it holds only numbers)
    def combination(self, rank: int) -> tuple[tuple[int, ...], int]:
        """With the number of ways in which it comes."""
        faces = [index for index, copies in enumerate(self.copies) if copies]
        indices: list[int] = []
        left, ways = self.dice, 1
        for later, face in zip(range(len(faces) - 1, -1, -1), faces, strict=True):
            others = 0  # the dice that show a later face
            while later and rank >= (passed := comb(others + later - 1, others)):
                rank, others = rank - passed, others + 1
            indices += [face] * (left - others)
            ways *= comb(left, others) * self.copies[face] ** (left - others)
            left = others
        return tuple(indices), ways


def copies_of(faces: Sequence[Any]) -> tuple[int, ...]:
    """The first of equal faces stands for all."""
    copies = [0] * len(faces)
    for face in faces:
        copies[faces.index(face)] += 1
    return tuple(copies)
