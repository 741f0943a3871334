"""The installed package and its command."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import threading
import urllib.request
from pathlib import Path

import gridmin
import numpy
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
COMMAND = Path(sysconfig.get_path("scripts"), "gridmin")
# It has 2^128 solutions, so no machine proves its minimum.
ENDLESS = numpy.ones((159, 159), bool)


def pressed(board, presses, states):
    wide = numpy.pad(presses.astype(int), 1)
    return (
        board
        + presses
        + wide[:-2, 1:-1]
        + wide[2:, 1:-1]
        + wide[1:-1, :-2]
        + wide[1:-1, 2:]
    ) % states


@pytest.mark.parametrize("dtype", [bool, numpy.uint8, numpy.int8, int, float, ">i4"])
def test_any_array_of_whole_numbers_is_a_board(dtype):
    answer = gridmin.lights.solve(numpy.ones((5, 5), dtype), states=2)
    assert (answer.status, answer.value, answer.bound, answer.rows) == (
        "optimal",
        15,
        15,
        5,
    )
    assert not pressed(1, answer.presses, 2).any()


@pytest.mark.parametrize("states", [2, 3, 6])
def test_presses_switch_off_a_strided_view(states):
    presses = numpy.random.default_rng(states).integers(states, size=(7, 70))
    board = numpy.repeat(pressed(0, presses, states), 2, axis=1).T[::2]
    answer = gridmin.lights.solve(board, states=states)
    assert answer.value == answer.presses.sum()
    assert not pressed(board, answer.presses, states).any()
    assert gridmin.lights.check(board, answer, states=states)
    assert not gridmin.lights.check(
        board, answer.to_dict() | {"value": 0, "bound": 0}, states=states
    )


def test_text_lists_and_paths_agree():
    path = EXAMPLES / "board.txt"
    lines = path.read_text().split()
    forms = [
        path,
        path.read_text(),
        path.read_bytes(),
        lines,
        [[c == "O" for c in line] for line in lines],
    ]
    assert [gridmin.lights.solve(form).value for form in forms] == [9] * len(forms)


def test_masked_cells_are_holes_and_targets_may_be_arrays():
    board = numpy.ma.array([[0, -7], [0, 0]], mask=[[0, 1], [0, 0]])
    assert gridmin.lights.solve(board, target=[[1, 255], [1, 1]]).presses.tolist() == [
        [0, 0],
        [1, 0],
    ]


def test_an_unsolvable_board_has_a_witness():
    answer = gridmin.lights.solve([[1, 0]])
    assert (answer.value, answer.presses, answer.witness.tolist()) == (
        -1,
        None,
        [[1, 1]],
    )


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ([[0, 256]], {}, "256 at [0, 1]"),
        ([[0, -1]], {}, "-1 at [0, 1]"),
        ([[0.5, 1]], {}, "0.5 at [0, 0]"),
        ([[0, float("nan")]], {}, "nan at [0, 1]"),
        ([[0, 1], [1]], {}, "differ in length"),
        ([0, 1], {}, "rows and columns"),
        ("012\n130", {"states": 3}, "states=4"),
        ([[1]], {"colours": 3}, "colours"),
        (str(EXAMPLES / "board.txt"), {}, "Path("),
    ],
)
def test_bad_input_says_why(board, options, words):
    with pytest.raises(gridmin.InputError) as raised:
        gridmin.lights.solve(board, **options)
    assert isinstance(raised.value, ValueError)
    assert words in str(raised.value)
    assert "--" not in str(raised.value)


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(gridmin.InputWarning) as caught:
        gridmin.cameras.solve("Ground floor\n0 1 0\n0 0 0\n")
    assert caught[0].filename == __file__


def test_a_time_limit_gives_the_best_so_far():
    answer = gridmin.lights.solve(ENDLESS, time_limit=0)
    assert answer.status == "stopped"
    assert answer.bound < answer.value == answer.presses.sum()


@pytest.mark.skipif(os.name == "nt", reason="a process cannot send itself Ctrl-C there")
def test_ctrl_c_is_raised_with_the_best_so_far():
    # A background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only because the solve has released the interpreter.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        gridmin.lights.solve(ENDLESS)
    answer = raised.value.answer
    assert answer.status == "stopped"
    assert not pressed(1, answer.presses, 2).any()


def test_levels_and_analysis():
    pack = gridmin.lights.generate((5, 5), count=3, presses="4..6")
    assert [gridmin.lights.solve(level.board).value for level in pack.levels] == [
        4,
        5,
        6,
    ]
    assert gridmin.lights.generate(2, all_lit=True, symbols=".x").board.sum() == 4
    assert gridmin.lights.analyze(size=(5, 5)).nullity == 2


def test_cameras_are_aimed_checked_and_drawn(tmp_path):
    assert gridmin.cameras.solve([[0, 1, 0, 0]]).value == 1
    assert gridmin.cameras.solve([[0, 1, 0, 0]], weights=[[10, 1, 1, 1]]).value == 2
    plan = gridmin.cameras.generate((8, 9), count=4, seed=1).plan
    answer = gridmin.cameras.solve(plan, image=tmp_path / "aims.png")
    assert (plan.shape, len(answer.cameras), answer.status) == ((8, 9), 4, "optimal")
    assert gridmin.cameras.check(plan, answer)
    assert (tmp_path / "aims.png").read_bytes().startswith(b"\x89PNG")
    for shown in (gridmin.cameras.solve(plan), gridmin.lights.solve([[1]])):
        assert "<svg" in shown._repr_svg_()


@pytest.mark.filterwarnings("ignore::gridmin.InputWarning")
def test_from_a_drawing_to_a_report(tmp_path):
    traced = gridmin.cameras.trace(EXAMPLES / "shop.svg", width_m=22, cell_m=0.25)
    answer = gridmin.cameras.place(
        traced.site, count=2, time_limit=1, report=tmp_path / "report.html"
    )
    assert answer.bound <= answer.value < answer.floor
    assert gridmin.cameras.check(traced.site, answer, count=2)
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_board_and_a_curve_are_saved_as_their_flags_save_them(tmp_path):
    gridmin.lights.solve([[1]], image=tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    gridmin.cameras.place([[0, 0, 0]], count=1, fov=90, plot=tmp_path / "curve.svg")
    assert "<svg" in (tmp_path / "curve.svg").read_text(encoding="utf-8")


def test_every_released_name_is_still_there():
    released = {
        gridmin: "Answer InputError InputWarning Verdict __version__",
        gridmin.cameras: "check generate place solve trace",
        gridmin.lights: "Solution analyze check generate solve",
    }
    for module, names in released.items():
        assert [name for name in names.split() if not hasattr(module, name)] == []


def test_the_command_solves_stresses_and_refuses():
    def run(*arguments):
        return subprocess.run(
            [COMMAND, *arguments], capture_output=True, text=True, check=False
        )

    assert run("lights", "solve", EXAMPLES / "board.txt").stdout == "9\n"
    assert (
        run(
            "cameras", "stress", "--", sys.executable, EXAMPLES / "greedy.py"
        ).returncode
        == 1
    )
    assert run("lights", "solve", "no such file").returncode == 2


def test_the_command_serves_the_page():
    with subprocess.Popen(
        [COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url, client = (
                server.stdout.readline().strip(),
                urllib.request.build_opener(urllib.request.ProxyHandler({})),
            )
            assert b"<html" in client.open(url).read()
            assert (
                json.load(client.open(f"{url}api/lights/solve", b'{"input": "111"}'))[
                    "value"
                ]
                == 1
            )
        finally:
            server.kill()


def test_lights_in_order_and_packs():
    lock = {"states": 3, "stops": True, "wiring": "a: 1*-1 2*-1\nb: 1"}
    answer = gridmin.lights.solve([[0, 1]], **lock)
    assert (answer.value, answer.moves) == (2, ["b", "a"])
    assert gridmin.lights.check([[0, 1]], answer, **lock)
    stuck = gridmin.lights.solve([[1, 0, 0]], lit_only=True, target="on")
    assert (stuck.status, stuck.presses, stuck.witness) == ("unsolvable", None, None)
    assert len(gridmin.lights.generate(5, presses=6, lit_only=True).moves) == 6

    pack = "Level 1: 1 press\nOO#\n\nLevel 2: 2 presses\nO#O\n"
    assert [level.value for level in gridmin.lights.solve_pack(pack)] == [1, 2]
    assert gridmin.lights.solve(pack, level=2).value == 2
    with pytest.raises(gridmin.InputError, match="solve_pack"):
        gridmin.lights.solve(pack)


@pytest.mark.parametrize("kind", ["list", "ndarray", "csr_array", "coo_matrix"])
def test_a_matrix_takes_costs_weights_and_mounts(kind):
    matrix = [[1, 0, 0], [0, 0, 0], [0, 1, 1], [0, 1, 0], [0, 0, 0]]
    if kind == "ndarray":
        matrix = numpy.array(matrix, bool)
    elif kind != "list":
        matrix = getattr(pytest.importorskip("scipy.sparse"), kind)(numpy.array(matrix))
    job = {
        "matrix": matrix,
        "budget": 5,
        "costs": numpy.array([1.5, 2, 3]),
        "weights": [900, 1, 20, 300, 0],
        "mounts": numpy.array([7, 7, 2]),
    }
    answer = gridmin.cameras.place(**job, seed=3)
    assert (answer.value, answer.cost) == (301, 4.5)
    assert [camera["column"] for camera in answer.cameras] == [1, 3]
    assert gridmin.cameras.check(None, answer, **job).valid


def test_a_matrix_of_distances_is_refused():
    with pytest.raises(gridmin.InputError, match=r"2.5 at \[1, 0\]"):
        gridmin.cameras.place(matrix=[[0, 1], [2.5, 0]], count=1)


def test_an_array_target_holds_states_whatever_the_symbols():
    board = [[1, 1]]
    assert gridmin.lights.solve(board, states=3, symbols="123", target=board).value == 0


def test_a_masked_weight_counts_for_nothing():
    weights = numpy.ma.array([[1, 1, 1]], mask=[[1, 0, 1]])
    assert gridmin.cameras.solve([[0, 1, 0]], weights=weights).value == 0
