"""A lecture hall on one server, on loopback: `python -m benchmarks.classroom [hall|limit|memory]`."""

import asyncio
import contextlib
import os
import random
import sys

import numpy as np
import pandas as pd
import psutil

from benchmarks.student import Student
from tests.browser import driver

STUDENTS = 100
PAUSE = 10  # seconds between one student's actions
CRITERIA = ["Entropy (bits)", "Entropy (nats)", "Misclassification error"]
PAGES = ["boundaries", "pruning", "evaluate", "predict"]


@contextlib.contextmanager
def server(**environment):
    port = driver.free_port()
    command = [sys.executable, "-m", "splitlab", "--port", str(port), "--no-browser"]
    with driver.listening(command, port, env=os.environ | environment) as process:
        yield port, psutil.Process(process.pid)


def csv(rows, seed, features=20):
    values = np.random.default_rng(seed).normal(size=(rows, features + 1))
    frame = pd.DataFrame(values[:, 1:].round(2)).add_prefix("x")
    return frame.assign(y=np.where(values[:, :3].sum(axis=1) > 0, "yes", "no")).to_csv(index=False).encode()


async def attend(port, number, pause):
    """Join at some moment of the first pause, change a setting, change page."""
    student, chance = Student(port), random.Random(number)
    await asyncio.sleep(pause * chance.random())
    times = [await student.join()]
    await asyncio.sleep(pause)
    times.append(await student.choose("Impurity measure `criterion`", chance.choice(CRITERIA)))
    await asyncio.sleep(pause)
    times.append(await student.open(chance.choice(PAGES)))
    await student.leave()
    return times


def p95(attendances):
    return 1000 * np.percentile(np.concatenate(attendances), 95)


async def alone(port):
    """Students one after another, once the samples' scenes have been computed."""
    return p95([await attend(port, number, 0.05) for number in range(60)][30:])


async def hall():
    with server() as (port, _):
        one = await alone(port)
        many = p95(await asyncio.gather(*(attend(port, number, PAUSE) for number in range(STUDENTS))))
    print(f"{STUDENTS} students: p95 {many:.0f} ms against one's {one:.0f} ms, ratio {many / one:.1f}")


async def bring_own(port, content):
    student = Student(port)
    await student.join()
    await student.open("data")
    seconds = await student.upload(content) + await student.open("")
    await student.leave()
    return seconds


async def limit():
    content = csv(500_000, 0, features=17)
    with server() as (port, _):
        one, others = await alone(port), []
        heavy = asyncio.create_task(bring_own(port, content))
        while not heavy.done() and len(others) < 500:
            others.append(await attend(port, len(others), 0.2))
        print(f"a {len(content) / 1e6:.0f} MB upload took {await heavy:.0f} s to reach its first step")
    slowest = 1000 * np.max(others)
    print(
        f"meanwhile others: p95 {p95(others):.0f} ms, ratio {p95(others) / one:.1f}; slowest {slowest:.0f} ms"
    )


async def memory():
    """Each student uploads a table of their own. Sessions expire after a second, not two minutes."""
    with server(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as (port, process):
        for lecture in range(10):
            for group in range(0, STUDENTS, 10):
                tables = (csv(200, lecture * STUDENTS + group + seat, features=5) for seat in range(10))
                await asyncio.gather(*(bring_own(port, table) for table in tables))
            print(f"after class {lecture + 1}: {process.memory_info().rss / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["hall", "limit", "memory"]:
        asyncio.run({"hall": hall, "limit": limit, "memory": memory}[name]())
