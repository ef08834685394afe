"""The quickest NumPy check we know for a file of 82-byte Sudoku lines. Prints the number of valid boards."""

import sys

import numpy as np

BLOCK = 2048  # boards at a time, so that the work stays in the cache
OUT_OF_RANGE = 512

bit_of: np.ndarray = np.full(256, OUT_OF_RANGE, np.uint16)
bit_of[[ord("."), ord("0")]] = 0
bit_of[ord("1") : ord("9") + 1] = 1 << np.arange(9)


def count_valid(lines: np.ndarray) -> int:
    # With boards along the last axis, every reduction runs over long contiguous rows.
    bits = bit_of.take(np.ascontiguousarray(lines[:, :81].T)).reshape(9, 9, -1)
    thirds = np.bitwise_or.reduce(bits.reshape(9, 3, 3, -1), axis=2)
    rows = np.bitwise_or.reduce(thirds, axis=1)
    boxes = np.bitwise_or.reduce(thirds.reshape(3, 3, 3, -1), axis=1).reshape(9, -1)
    unions = (rows + boxes + np.bitwise_or.reduce(bits, axis=0)).sum(axis=0, dtype=np.uint16)
    cells = bits.reshape(81, -1).sum(axis=0, dtype=np.uint16)
    return int(np.count_nonzero((unions == 3 * cells) & (np.bitwise_or.reduce(rows, axis=0) < OUT_OF_RANGE)))


with open(sys.argv[1], "rb") as file:
    blocks = iter(lambda: file.read(BLOCK * 82), b"")
    print(sum(count_valid(np.frombuffer(block, np.uint8).reshape(-1, 82)) for block in blocks))
