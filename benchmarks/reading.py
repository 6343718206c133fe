"""Reading a table, against `pandas.read_csv` told the dialect. Run: python benchmarks/reading.py"""

import io
import time
import timeit

import numpy as np
import pandas as pd

from engine.reading import read_table

SIZES = (10_000, 100_000)


def numbers(n_rows):
    return pd.DataFrame(np.random.default_rng(0).normal(0, 50, (n_rows, 20)).round(4)).add_prefix("x")


def mixed(n_rows):
    rng = np.random.default_rng(0)
    labels = {f"c{i}": rng.choice(["sí", "no", "quizá", "no sé", ""], n_rows) for i in range(9)}
    return numbers(n_rows).iloc[:, :10].assign(name=[f"person {i}" for i in range(n_rows)], **labels)


CASES = {
    "20 numbers": (numbers, {}),
    "mixed": (mixed, {}),
    "mixed, as Spanish Excel saves it": (mixed, {"sep": ";", "decimal": ",", "encoding": "cp1252"}),
}


def seconds(read, *arguments, **options):
    return min(
        timeit.repeat(lambda: read(*arguments, **options), timer=time.process_time, number=1, repeat=3)
    )


def read_csv(content, **dialect):
    return pd.read_csv(io.BytesIO(content), **dialect)


def main():
    for name, (make, dialect) in CASES.items():
        times = []
        for n_rows in SIZES:
            file = io.BytesIO()
            make(n_rows).to_csv(file, index=False, **dialect)
            times.append(seconds(read_table, file.getvalue()))
            ratio = times[-1] / seconds(read_csv, file.getvalue(), **dialect)
            print(f"{name}, {n_rows} rows: {times[-1]:.2f} s of CPU, {ratio:.1f} times read_csv")
        print(f"{name}: ten times the rows take {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
