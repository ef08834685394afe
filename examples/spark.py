"""Checks a file of one record a line across a Spark cluster, and prints the totals as JSON.

    spark-submit examples/spark.py INPUT sudoku --unique

Every worker needs gridcheck on its PATH, or its command line in GRIDCHECK where the job is submitted.
"""

import json
import os
import shlex
import subprocess
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from pyspark import SparkContext

NEED_EVERY_RECORD = ("--distinct", "--solution-file", "--fail-fast")
TOTALS = ("records", "valid", "invalid", "malformed")


def check_partition(command: list[str], header: list[str], lines: Iterator[str]) -> Iterator[Counter]:
    # gridcheck takes an input with no record for an error, but an empty partition is none.
    first = next((line for line in lines if line.strip() and line not in header), None)
    if first is None:
        return
    # RDD.pipe would fail the job on status 1, which only means that some record is wrong.
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    was_fed = threading.Event()

    def feed() -> None:
        with process.stdin as pipe:
            pipe.writelines(line + "\n" for line in chain(header, [first], lines))
        was_fed.set()

    feeder = threading.Thread(target=feed)
    feeder.start()
    printed = process.stdout.read()
    feeder.join()
    if process.wait() not in (0, 1) or not was_fed.is_set():
        raise RuntimeError(f"gridcheck could not check a partition: {printed}")
    summary = json.loads(printed)
    yield Counter({key: summary[key] for key in TOTALS} | summary["codes"])


def main(path: str, arguments: list[str]) -> int:
    if any(argument.startswith(NEED_EVERY_RECORD) for argument in arguments):
        print(f"{', '.join(NEED_EVERY_RECORD)} do not split by partition", file=sys.stderr)
        return 2
    has_header = "--header" in arguments
    options = [argument for argument in arguments if argument != "--header"]
    command = [*shlex.split(os.environ.get("GRIDCHECK", "gridcheck")), *options, "--json", "--threads", "1"]
    with SparkContext(appName="gridcheck") as spark:
        lines = spark.textFile(path, spark.defaultParallelism)
        header = lines.take(1) if has_header else []
        totals = lines.mapPartitions(lambda part: check_partition(command, header, part)).fold(Counter(), Counter.__add__)
    codes = {code: count for code, count in totals.items() if code not in TOTALS}
    print(json.dumps({key: totals[key] for key in TOTALS} | {"codes": codes}))
    return 2 if totals["records"] == 0 else int(totals["valid"] < totals["records"])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1], sys.argv[2:]))
    except Exception:
        # Python's own status for an exception, 1, would here mean that some record is wrong.
        traceback.print_exc()
        sys.exit(2)
