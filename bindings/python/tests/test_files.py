"""The files that a call reads and writes."""

import json
import os

import gridmin
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::gridmin.InputWarning")

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><path d="M1 1H7" stroke="red"/></svg>'
LIST = "name,x_m,y_m,fov,pixels\nDoor,1,1,90,2688\n"


@pytest.fixture
def folder(tmp_path):
    till = {"type": "Polygon", "coordinates": [[[6, 1], [7, 1], [7, 2], [6, 1]]]}
    zone = {"kind": "zone", "name": "Till", "cover": 100}
    site = {
        "type": "FeatureCollection",
        "gridmin": {"version": 2, "size_m": [8, 4], "cell_m": 0.5, "drawing": "a.svg"},
        "features": [{"type": "Feature", "geometry": till, "properties": zone}],
    }
    (tmp_path / "a.geojson").write_text(json.dumps(site))
    (tmp_path / "a.svg").write_text(DRAWING)
    (tmp_path / "list.csv").write_text(LIST)
    (tmp_path / "models.csv").write_text("model,fov,pixels,cost\nDome,103,2688,$90\n")
    os.link(tmp_path / "models.csv", tmp_path / "link.csv")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "outputs",
    [
        {"plot": "a.svg"},
        {"image": "a.svg"},
        {"aims": "models.csv"},
        {"aims": "link.csv"},
        {"parts": "list.csv"},
        {"image": "b.svg", "plot": "b.svg"},
        {"report": "a.geojson"},
        {"aims": "b.xlsx"},
        {"aims": "nowhere/b.csv"},
    ],
)
def test_no_output_replaces_an_input_or_another(folder, outputs):
    before = contents(folder)
    paths = {"cameras": "list.csv", "models": "models.csv"} | outputs
    with pytest.raises(gridmin.InputError) as raised:
        gridmin.cameras.place(
            folder / "a.geojson", count=1, **{k: folder / v for k, v in paths.items()}
        )
    assert raised.value.file in outputs
    assert contents(folder) == before


def test_a_list_and_a_site_are_updated_in_place(folder):
    site, listed, names = (
        folder / "a.geojson",
        folder / "list.csv",
        set(contents(folder)),
    )
    gridmin.cameras.solve(site, cameras=listed, aims=listed, site=site)
    assert "heading" in listed.read_text()
    assert json.loads(site.read_text())["gridmin"]["drawing"] == "a.svg"
    assert [camera["name"] for camera in gridmin.cameras.solve(site).cameras] == [
        "Door"
    ]
    assert set(contents(folder)) == names


def test_a_site_that_is_saved_elsewhere_takes_its_drawing_along(folder):
    (folder / "out").mkdir()
    gridmin.cameras.solve(folder / "a.geojson", aims=folder / "out/b.geojson")
    saved = json.loads((folder / "out/b.geojson").read_text())
    assert saved["gridmin"]["drawing"].startswith("data:image/png")


def test_a_ros_map_brings_its_image(tmp_path):
    (tmp_path / "room.pgm").write_text("P2 3 1 255 254 254 0")
    (tmp_path / "room.yaml").write_text(
        "image: /robot/room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nfree_thresh: 0.2\n"
    )
    assert gridmin.cameras.solve(tmp_path / "room.yaml").value == 2


def test_a_site_is_met_quoted_and_checked(folder):
    job = {"meet": True, "models": folder / "models.csv", "height_m": "10ft"}
    answer = gridmin.cameras.place(folder / "a.geojson", parts=True, feet=True, **job)
    assert (answer.quote["currency"], answer.cost) == ("$", 90)
    assert answer.cameras[0]["height_m"] == 3.048
    assert "Dome" in answer.parts
    assert gridmin.cameras.check(folder / "a.geojson", answer, **job)
    with pytest.warns(gridmin.InputWarning, match="examples with no prices"):
        gridmin.cameras.place(folder / "a.geojson", meet=True, flat=True)


def test_a_trace_adds_a_level_and_spares_the_drawing(folder):
    room = '<path d="M1 1H7V3H1Z" fill="none" stroke="black" stroke-width="0.2"/>'
    (folder / "up.svg").write_text(DRAWING.replace("<path", room + "<path"))
    level = {"width_m": 8, "site": folder / "a.geojson", "level": "Up"}
    traced = gridmin.cameras.trace(folder / "up.svg", **level)
    assert json.loads(traced.site)["gridmin"]["levels"][1]["name"] == "Up"
    with pytest.raises(gridmin.InputError, match="overwrite"):
        gridmin.cameras.trace(folder / "up.svg", image=folder / "a.svg", **level)
    assert (folder / "a.svg").read_text() == DRAWING
