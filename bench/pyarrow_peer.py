"""pyarrow as a peer. `write PAIRS FOLDER` stores lines of pairs in three ways. `read FILE` prints milliseconds and rows."""
import sys
import time

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

NAMES = ["puzzle", "solution"]


def as_lists(column):
    digits = np.frombuffer("".join(column.to_pylist()).encode(), np.uint8) - ord("0")
    return pa.FixedSizeListArray.from_arrays(digits.astype("int64"), 81).cast(pa.list_(pa.int64()))


def write(pairs, folder):
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(NAMES, pa.string()))
    table = pyarrow.csv.read_csv(pairs, convert_options=as_text).combine_chunks()
    pq.write_table(table, f"{folder}/snappy.parquet")
    pq.write_table(table, f"{folder}/zstd.parquet", compression="zstd", row_group_size=1000)
    some = table.slice(0, len(table) * 3 // 10)
    pq.write_table(pa.table({name: as_lists(some[name]) for name in NAMES}), f"{folder}/lists.parquet")


def read(path):
    """The first read loads modules and gets memory from the system, so the second is timed."""
    pq.read_table(path, use_threads=False)
    started = time.perf_counter()
    rows = len(pq.read_table(path, use_threads=False))
    print(1000 * (time.perf_counter() - started), rows)


{"write": write, "read": read}[sys.argv[1]](*sys.argv[2:])
