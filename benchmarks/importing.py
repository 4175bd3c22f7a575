"""CPU time to read large result files: `python benchmarks/importing.py`."""

import time

import numpy as np

from vocabgen.pilots.importing import read_responses

ITEMS = [f"I{n}" for n in range(1, 101)]
KEY = ("key.csv", "\n".join(["item,key", *(f"{item},A" for item in ITEMS)]).encode())


def answers(students: int) -> list[list[str]]:
    drawn = np.random.default_rng(0).choice(
        [*"ABCD", ""], (students, len(ITEMS)), p=[0.5, 0.16, 0.16, 0.16, 0.02]
    )
    return list(drawn.tolist())


def wide(students: int) -> list[str]:
    rows = (f"S{n},{','.join(row)}" for n, row in enumerate(answers(students)))
    return [f"id,{','.join(ITEMS)}", *rows]


def long(students: int) -> list[str]:
    rows = (
        f"S{n},{item},{answer}"
        for n, row in enumerate(answers(students))
        for item, answer in zip(ITEMS, row, strict=True)
    )
    return ["student,item,response", *rows]


def main() -> None:
    for shape, students in ((wide, 10_000), (wide, 100_000), (long, 1_000), (long, 10_000)):
        data = "\n".join(shape(students)).encode()
        start = time.process_time()
        results = read_responses("responses.csv", data, KEY)
        print(f"{shape.__name__} {results.scores.shape}: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
