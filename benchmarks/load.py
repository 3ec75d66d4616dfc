"""A lecture hall on loopback: `make load`, or with ARGS=--soak for ten minutes of coming and going.

It reads the server's memory from /proc, so it needs Linux. The heavy jobs are started in Chromium.
"""

import asyncio
import os
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from driver import chromium, link, server
from playwright.sync_api import Page
from report import Report
from students import Log, Student

from svm_lab.plane.examples import drawn
from svm_lab.plane.scene import Learner, Scene
from svm_lab.topics.compare.state import Axis, Comparison

STUDENTS = 100
ARRIVAL_SECONDS = 15
SECONDS = 20
RANDOM = np.random.RandomState(0)


def workers(pid: int) -> list[str]:
    return " ".join(f.read_text() for f in Path(f"/proc/{pid}/task").glob("*/children")).split()


def heavy_seconds(pid: int) -> float:
    """The processor time so far of the worker that gives way. proc(5) numbers the fields."""
    stats = (Path(f"/proc/{each}/stat").read_text().split() for each in workers(pid))
    ticks = sum(int(stat[13]) + int(stat[14]) for stat in stats if int(stat[18]) > os.nice(0))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, which: str) -> float:
    """Of the server and its worker processes together."""
    statuses = (Path(f"/proc/{each}/status").read_text() for each in (pid, *workers(pid)))
    return sum(int(re.findall(rf"{which}:\s+(\d+)", status)[0]) for status in statuses) / 1024


async def lecture(address: str, first_seed: int, seconds: float) -> Log:
    """The times count from when the last student has arrived."""
    log, until = Log(), time.monotonic() + ARRIVAL_SECONDS + seconds

    async def arrive(k: int) -> None:
        await asyncio.sleep(ARRIVAL_SECONDS * k / STUDENTS)
        log.frames.clear()
        log.links.clear()
        await Student(address, first_seed + k, log).attend(until)

    await asyncio.gather(*map(arrive, range(STUDENTS)))
    return log


def measure(report: Report, name: str, address: str, first_seed: int, target: float) -> None:
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        log = thread.submit(asyncio.run, lecture(address, first_seed, SECONDS)).result()
    for what, times in (("picture", log.frames), ("link", log.links)):
        report.at_most(
            f"{name}: {what}, p95 ms of {len(times)}", float(np.percentile(times, 95)), target
        )
    report.at_most(f"{name}: errors {log.errors[:1] or ''}", len(log.errors), 0)


def upload(page: Page, text: str) -> None:
    page.locator("input[type=file]").first.set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def largest_search(page: Page, address: str) -> Callable[[], object]:
    """Each job is made ready, and returns what starts it."""
    page.goto(f"{address}/data")
    page.get_by_text("Your own file").click()
    rows = np.c_[RANDOM.normal(size=(2660, 20)).round(3), RANDOM.randint(0, 2, 2660)]
    upload(page, "\n".join(",".join(map(str, row)) for row in rows))
    page.get_by_text("training rows and").wait_for()

    def start() -> None:
        page.get_by_text("3 · Tune").click()
        page.get_by_role("slider").press("End")

    return start


def string_gram(page: Page, address: str) -> Callable[[], object]:
    page.goto(f"{address}/strings")
    page.get_by_role("radiogroup", name="View").get_by_text("Gram").click()
    page.get_by_text("Your own").click()
    rows = (f"{''.join(RANDOM.choice(list('acgt'), 200))},{'ab'[k % 2]}\n" for k in range(300))
    return lambda: upload(page, "text,label\n" + "".join(rows))


def grid_export(page: Page, address: str) -> Callable[[], object]:
    scene = Scene(drawn("moons", 2000, noise=0.2), Learner("rbf"))
    state = Comparison(
        scene, Axis("C", (0.1, 1, 10, 100, 1000)), Axis("gamma", (0.3, 1, 3, 10, 30))
    )
    page.goto(link(address, state, "compare"))
    page.get_by_role("button", name="Export").click(timeout=120_000)
    page.get_by_role("button", name="SVG").wait_for(timeout=120_000)
    return page.get_by_role("button", name="SVG").click


def hall(report: Report) -> None:
    jobs = [largest_search, string_gram, grid_export]
    with server() as (address, pid):
        asyncio.run(Student(address, 0, Log()).attend(time.monotonic() + 3.1))  # loads the code
        measure(report, "100 students", address, 1, 150)
        report.at_most("100 students: peak MB", megabytes(pid, "VmHWM"), 500)
        for turn, first in enumerate(jobs):  # one runs at a time, so each gets to go first
            with chromium() as browser:
                starts = [job(browser.new_page(), address) for job in jobs[turn:] + jobs[:turn]]
                for start in starts:
                    start()
                    time.sleep(0.5)
                name, before = f"with {first.__name__} first", heavy_seconds(pid)
                measure(report, name, address, 1000 * (turn + 1), 500)
                report.at_least(f"{name}: s of heavy work done", heavy_seconds(pid) - before, 10)
        print(f"peak with the heavy jobs: {megabytes(pid, 'VmHWM'):.0f} MB")


def soak(report: Report) -> None:
    """Every half minute a hundred students leave, and another hundred come."""
    with server() as (address, pid):
        sizes, errors = [], 0
        for wave in range(20):
            errors += len(asyncio.run(lecture(address, 1000 * wave, 30 - ARRIVAL_SECONDS)).errors)
            sizes.append(megabytes(pid, "VmRSS"))
    print("MB after each wave:", *(f"{size:.0f}" for size in sizes))
    report.at_most("growth in the last five minutes, MB", max(sizes[-3:]) - max(sizes[7:10]), 25)
    report.at_most("errors", errors, 0)


def main() -> int:
    report = Report()
    (soak if "--soak" in sys.argv else hall)(report)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
