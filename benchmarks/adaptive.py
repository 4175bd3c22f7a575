"""Simulate adaptive tests through the product's selection code, and time the next item over HTTP.

python -m benchmarks.adaptive precision [--students 500] [--seed 1]
python -m benchmarks.adaptive speed [--students 30] [--pace 5] [--seconds 60]

The students are simulated, so nothing here is evidence about real ones.
"""

import argparse
import asyncio
import json
import os
import random
import re
import sys
import time
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
import requests
from scipy.stats import norm

from benchmarks.sitting import LIMIT_MS, Student, own_server
from vocabgen.analysis.ability import eap
from vocabgen.analysis.logistic import ItemParameters, logistic
from vocabgen.analysis.uncertain import uncertain_rasch
from vocabgen.generation import difficulty
from vocabgen.pilots import adaptive
from vocabgen.pilots.adaptive import PRIOR_SD, Pool, Settings
from vocabgen.pilots.plans import plan_of
from vocabgen.store import attempts
from vocabgen.store.attempts import Step
from vocabgen.store.database import reading

FIXED, ALLOWED, POOL = 40, 32, 500
DEFAULT = Settings(per_level=difficulty.start().per_level)


class Bank(NamedTuple):
    """How items really behave, and what the test takes them to be."""

    true: ItemParameters
    known: ItemParameters


def bank(case: str, listed: np.ndarray, rng: np.random.Generator) -> Bank:
    """Items that are listed with these difficulties."""
    rasch, size = ItemParameters.rasch(listed), len(listed)
    if case == "Rasch":
        return Bank(rasch, rasch)
    if case.startswith("2PL"):
        true = ItemParameters(rng.lognormal(0, 0.3, size), listed, np.zeros(size))
        return Bank(true, true if case == "2PL, slopes known" else rasch)
    sd = difficulty.start().item_sd
    guessing = np.full(size, 0.25 * ("guessing" in case))
    true = ItemParameters(np.ones(size), listed + rng.normal(0, sd, size), guessing)
    return Bank(true, uncertain_rasch(listed, np.full(size, sd)))


def pool_for(case: str, rng: np.random.Generator) -> Bank:
    """Predictions reach only as far as the word levels do; calibrated items spread wider."""
    if case.startswith("Predicted"):
        return bank(case, DEFAULT.per_level * (rng.uniform(0.5, 9, POOL) - DEFAULT.level), rng)
    return bank(case, rng.normal(0, 1.5, POOL), rng)


def sit_all(
    settings: Settings, items: Bank, abilities: np.ndarray, seed: int
) -> tuple[list[list[Step]], np.ndarray]:
    """Each student's steps, one student after another, and how often each item was given."""
    words = np.arange(len(items.true.difficulty))
    pool, rng = Pool(items.known, words, -1 - words), random.Random(seed)
    taken, uses = [], np.zeros(len(words), dtype=int)
    for started, ability in enumerate(abilities, 1):
        steps, chances = [], items.true.probability(ability)
        spent = np.flatnonzero(uses >= settings.most_uses(started)).tolist()
        while (item := adaptive.next_item(settings, pool, steps, spent, rng)) is not None:
            steps.append(Step(item, score=float(rng.random() < chances[item])))
            uses[item] += 1
        taken.append(steps)
    return taken, uses


def scores_of(taken: list[list[Step]], length: int | None = None) -> np.ndarray:
    scores = np.full((len(taken), POOL), np.nan)
    for row, steps in zip(scores, taken, strict=True):
        row[[step.column for step in steps[:length]]] = [step.score for step in steps[:length]]
    return scores


def squared_error(scores: np.ndarray, items: Bank) -> float:
    """The mean squared error of the product's estimate.

    Each student's is averaged over the abilities that could have given their answers, under the
    true model. That has the same expectation as the plain error, and far less noise.
    """
    given, truth = eap(scores, items.known, (0, PRIOR_SD)), eap(scores, items.true, (0, 1))
    return float(np.mean(truth.se**2 + (given.estimate - truth.estimate) ** 2))


def fixed_error(case: str, rng: np.random.Generator) -> float:
    """The same for tests whose difficulties are spread just as the students' abilities are."""
    errors = []
    for _ in range(50):
        items = bank(case, norm.ppf((np.arange(FIXED) + 0.5) / FIXED), rng)
        chances = items.true.probability(rng.standard_normal(400))
        errors.append(squared_error((rng.random(chances.shape) < chances) * 1.0, items))
    return float(np.mean(errors))


def precision(students: int, seed: int) -> bool:
    rng, needed = np.random.default_rng(seed), {}
    print(f"{students} students, N(0, 1); a pool of {POOL}; exposure limit {DEFAULT.exposure}.")
    for case, longest, rivals in (
        ("Rasch", 40, ["Rasch"]),
        ("2PL, taken as Rasch", 50, ["2PL, taken as Rasch", "2PL, slopes known"]),
        ("2PL, slopes known", 40, ["2PL, slopes known"]),
        ("Predicted", 70, ["Predicted", "Rasch"]),
    ):
        items, abilities = pool_for(case, rng), rng.standard_normal(students)
        settings = DEFAULT.model_copy(update={"shortest": longest, "longest": longest})
        taken, _ = sit_all(settings, items, abilities, seed)
        errors = {n: squared_error(scores_of(taken, n), items) for n in range(10, longest + 1)}
        for rival in rivals:
            target = fixed_error(rival, rng)
            length = next((n for n, error in errors.items() if error <= target), None)
            needed[case, rival] = length
            print(
                f"{case}: {length or f'over {longest}'} items match a fixed {FIXED} ({rival}), "
                f"of RMSE {target**0.5:.3f}. At {ALLOWED} items: {errors[ALLOWED] ** 0.5:.3f}."
            )
    print("\nWith the default stopping rule:")
    for case in ("Rasch", "2PL, taken as Rasch", "Predicted", "Predicted, with guessing"):
        items, abilities = pool_for(case, rng), rng.standard_normal(students)
        taken, uses = sit_all(DEFAULT, items, abilities, seed)
        found = eap(scores_of(taken), items.known, (0, PRIOR_SD))
        miss = found.estimate - abilities
        shared = (uses * (uses - 1)).sum() / (uses.sum() * (students - 1))
        print(
            f"{case}: {uses.sum() / students:.1f} items, RMSE {np.sqrt(np.mean(miss**2)):.2f}, "
            f"bias {miss.mean():+.2f}, within 1.96 SE {np.mean(abs(miss) < 1.96 * found.se):.0%}; "
            f"highest exposure {uses.max() / students:.0%}, unused {np.mean(uses == 0):.0%}, "
            f"two students share {shared:.0%}."
        )
    return (needed["Rasch", "Rasch"] or FIXED) <= ALLOWED


def choose(sitting_id: str, student: Student, ability: float) -> tuple[int, int]:
    """The place to answer and an option, looked up in the database since no page tells the key."""
    with reading() as connection:
        found = attempts.find(connection, sitting_id, "owner", f"name {student.name}")
        step, plan = found.steps[-1], plan_of(connection, sitting_id)
    column = plan.columns[step.column]
    right = random.random() < logistic(ability - column.difficulty.logits)
    return len(found.steps) - 1, (step.order.index(column.answer) + (not right)) % len(step.order)


async def answer(student: Student, proof: str, choice: tuple[int, int], due: float) -> float:
    """The seconds from pressing the button to having the next item's page."""
    change = {"number": choice[0] + 1, "place": choice[0], "option": choice[1]}
    await student.ask("POST", "/answers", json.dumps({"changes": [change]}), X_Proof=proof)
    if f'data-place="{choice[0] + 1}"' not in await student.ask("GET"):
        raise RuntimeError("The next item did not come.")
    return time.perf_counter() - due


async def lesson(address: str, sitting: dict, options: argparse.Namespace) -> dict[str, list]:
    students = [Student(f"s{n}", address, f"/s/{sitting['link']}") for n in range(options.students)]
    abilities = {student.name: random.gauss(0, 1) for student in students}
    proofs, paced, at_once = {}, [], []

    async def work(student: Student) -> None:
        await asyncio.sleep(random.uniform(0, options.pace))
        proof = re.search(r'name="proof" value="(\w+)"', await student.ask("GET"))[1]
        proofs[student.name], form = proof, urlencode({"proof": proof, "who": student.name})
        await student.ask("POST", "", form, Content_Type="application/x-www-form-urlencoded")
        await student.ask("GET")
        for _ in range(round(options.seconds / options.pace)):
            choice = choose(sitting["id"], student, abilities[student.name])
            pause = random.uniform(0, 2 * options.pace)
            due = time.perf_counter() + pause
            await asyncio.sleep(pause)
            paced.append(await answer(student, proof, choice, due))

    await asyncio.gather(*map(work, students))
    for _ in range(5):
        choices = [choose(sitting["id"], each, abilities[each.name]) for each in students]
        await asyncio.sleep(options.pace)
        due, pairs = time.perf_counter(), zip(students, choices, strict=True)
        at_once += await asyncio.gather(*(answer(s, proofs[s.name], c, due) for s, c in pairs))
    return {f"Each every {options.pace:g} s": paced, "All in the same instant": at_once}


def speed(options: argparse.Namespace) -> bool:
    with own_server() as (address, _):
        began = time.perf_counter()
        reply = requests.post(
            f"{address}/api/v1/sittings/adaptive",
            json={"design": {"shortest": FIXED}},
            headers={"Authorization": f"Bearer {os.environ['VOCABGEN_TOKEN']}"},
        )
        reply.raise_for_status()
        sitting = reply.json()

        def pool_size() -> int:
            with reading() as connection:
                return len(plan_of(connection, sitting["id"]).columns)

        print(f"Opened in {time.perf_counter() - began:.1f} s, with {pool_size()} items.")
        times = asyncio.run(lesson(address, sitting, options))
        print(f"{options.students} simulated students. The pool grew to {pool_size()} items.")
    p95 = [1000 * quantiles(seconds, n=20)[-1] for seconds in times.values()]
    for (name, seconds), slow in zip(times.items(), p95, strict=True):
        print(
            f"{name}: n {len(seconds)}, median {1000 * median(seconds):.0f} ms, p95 {slow:.0f} ms."
        )
    return p95[0] < LIMIT_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["precision", "speed"])
    parser.add_argument("--students", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pace", type=float, default=5, help="mean seconds between answers")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if options.what == "precision":
        sys.exit(not precision(options.students or 500, options.seed))
    options.students = options.students or 30
    if options.seconds / options.pace > FIXED - 7:
        parser.error("the students would finish the test; lower --seconds")
    sys.exit(not speed(options))


if __name__ == "__main__":
    main()
