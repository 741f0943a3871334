"""Runs gridmin and the plain search as whole processes, and compares the results of all solvers."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from plans import Recipe

STOPPED = 3


@dataclass(frozen=True)
class Result:
    """A solver's proven bound, its best value if it has one, and its time."""

    bound: int
    value: int | None
    seconds: float

    @property
    def is_proven(self) -> bool:
        return self.bound == self.value


def assert_agreement(name: str, results: dict[str, Result]) -> None:
    """Exits if any solver's bound is above any solver's value."""
    values = [result.value for result in results.values() if result.value is not None]
    if max(result.bound for result in results.values()) > min(values):
        sys.exit(f"{name}: the solvers disagree: {results}")


def timed(command: Sequence[str | Path]) -> tuple[str, float]:
    """A command's output and its time: the best of up to five runs, as fit in a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
        if done.returncode not in (0, STOPPED):
            sys.exit(
                f"{' '.join(map(str, command))}: exit {done.returncode}: {done.stderr}"
            )
    return done.stdout, min(times)


@dataclass(frozen=True)
class Gridmin:
    """The program, and a folder for its files."""

    program: Path
    folder: Path

    def save(self, name: str, *arguments: str) -> Path:
        """Saves what a `cameras` command prints."""
        done = subprocess.run(
            [self.program, "cameras", *arguments], capture_output=True, check=False
        )
        if done.returncode not in (0, STOPPED):
            sys.exit(
                f"gridmin cameras {' '.join(arguments)}: {(done.stdout + done.stderr).decode()}"
            )
        (self.folder / name).write_bytes(done.stdout)
        return self.folder / name

    def generate(self, recipe: Recipe, seed: int) -> list[str]:
        """Writes a plan's files, and returns the arguments that name them."""
        plan = str(
            self.save("plan.txt", "generate", *recipe.plan.split(), f"--seed={seed}")
        )
        if recipe.cones is None:
            return [plan]
        cones = self.save(
            "cones.csv",
            "generate",
            "--on",
            plan,
            *recipe.cones.split(),
            f"--seed={seed}",
        )
        return [plan, "--cameras", str(cones)]

    def export(self, files: list[str]) -> Path:
        return self.save("model.lp", "export", *files)

    def solve(self, files: list[str], limit: float, *, is_timed: bool) -> Result:
        """Solves a plan, and has `check` replay the aims."""
        arguments = ["solve", *files, "--json", f"--time-limit={limit}"]
        if is_timed:
            output, seconds = timed([self.program, "cameras", *arguments])
            (self.folder / "answer.json").write_text(output, encoding="utf-8")
        else:
            output, seconds = (
                self.save("answer.json", *arguments).read_text(encoding="utf-8"),
                0.0,
            )
        self.save(
            "verdict.txt",
            "check",
            files[0],
            str(self.folder / "answer.json"),
            *files[1:],
        )
        answer = json.loads(output)
        return Result(answer["bound"], answer["value"], seconds)


def plain_search(program: Path, plan: str) -> Result | None:
    """Tries every aim, unless there are far too many."""
    output, seconds = timed([program, plan])
    return Result(int(output), int(output), seconds) if output else None
