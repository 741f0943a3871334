//! What the command adds: the files beside a plan, and the next step for a drawing.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{camera, site};

/// The exit code, standard output and standard error.
fn run(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmin"));
    command.current_dir(folder).arg("cameras").args(arguments.split(' '));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn job() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut hall = site([4.0, 1.0], 1.0, [camera(1.5, 0.5, json!({"fov": 90, "pixels": 100}))]);
    hall["gridmin"]["flat"] = true.into();
    hall["gridmin"]["drawing"] = "hall.svg".into();
    let on_paper = format!("P2 20 20 1 {0}0 {0}1\n", "1 ".repeat(199));
    fs::create_dir(folder.path().join("out")).unwrap();
    for (name, contents) in [
        ("hall.geojson", &*hall.to_string()),
        ("hall.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="1"/>"#),
        ("it's.pdf", "%PDF-1.4\n"),
        ("paper.pgm", &on_paper),
        ("row.pgm", "P2 3 1 255 254 254 254\n"),
        ("robot.yaml", "image: C:\\maps\\row.pgm\nresolution: 1\norigin: [0, 0, 0]\nfree_thresh: 0.196\n"),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

#[test]
fn the_drawing_goes_with_the_site() {
    let job = job();
    let text = |name: &str| fs::read_to_string(job.path().join(name)).unwrap();
    let done = run(job.path(), "solve hall.geojson --aims out/hall.geojson --report out/hall.html", "");
    assert_eq!(done, (0, "1\n".into(), String::new()));
    assert!(["out/hall.geojson", "out/hall.html"].iter().all(|name| text(name).contains("data:image/")));

    assert_eq!(run(job.path(), "solve hall.geojson --aims hall.geojson --need 50 --headings 4", "").1, "2\n");
    let written = text("hall.geojson");
    assert!(
        [r#""drawing":"hall.svg""#, r#""need":50"#, r#""headings":4"#].iter().all(|it| written.contains(it))
    );

    fs::remove_file(job.path().join("hall.svg")).unwrap();
    let (code, _, notes) = run(job.path(), "solve hall.geojson --image a.svg", "");
    assert!(code == 0 && notes.contains("is not shown"), "{notes}");
}

#[test]
fn a_message_gives_the_next_step() {
    let job = job();
    for (arguments, code, expected) in [
        ("solve hall.svg", 2, "gridmin cameras trace hall.svg --width-m METRES > site.geojson"),
        ("export it's.pdf", 2, r"gridmin cameras trace 'it'\''s.pdf' --paper-scale"),
        ("solve paper.pgm", 0, "the floor runs to the edge of the image"),
        ("solve robot.yaml", 0, "is read in its place"),
        ("solve hall.geojson --headings 3", 0, "too coarse for its 90° lens"),
        ("solve hall.geojson --need sharp", 2, "identify"),
        ("solve row.pgm --need detect", 2, "--scale"),
        ("solve row.pgm --aims a.geojson", 0, "not a site"),
        ("solve hall.geojson --report a.pdf", 2, "end the name in .html"),
        ("solve hall.geojson hall.geojson --report a.html", 2, "--report writes one file"),
        ("solve hall.geojson --report a.html --aims a.html", 2, "would overwrite the file of --aims"),
    ] {
        let (exit, _, error) = run(job.path(), arguments, "");
        assert!(exit == code && error.contains(expected), "{arguments}: {error}");
    }
}

#[test]
fn a_list_from_a_pipe_serves_every_plan() {
    let (code, out, _) = run(job().path(), "solve row.pgm robot.yaml --cameras -", "row,col,fov\n1,1,90\n");
    assert_eq!((code, &*out), (0, "row.pgm: 0\nrobot.yaml: 0\n"));
}

#[test]
fn no_output_replaces_a_drawing_or_another_output() {
    let job = job();
    let drawing = fs::read(job.path().join("hall.svg")).unwrap();
    fs::write(job.path().join("up.svg"), include_str!("../../examples/shop.svg")).unwrap();
    for arguments in [
        "solve hall.geojson --log hall.svg",
        "trace up.svg --width-m 22 --crop 0,0,4,1 --site hall.geojson --level Up --image hall.svg",
    ] {
        assert_eq!(run(job.path(), arguments, "").0, 2, "{arguments}");
        assert_eq!(fs::read(job.path().join("hall.svg")).unwrap(), drawing);
    }
    fs::write(job.path().join("room.geojson"), site([4.0, 4.0], 0.5, []).to_string()).unwrap();
    assert_eq!(run(job.path(), "place room.geojson --count 1 --image C1.svg --views {}.svg", "").0, 0);
    assert!(job.path().join("C1-2.svg").exists());
}

#[test]
fn a_site_in_another_folder_holds_only_the_pixels_of_its_drawing_and_logo() {
    let job = job();
    let mut room = site([4.0, 1.0], 0.5, []);
    (room["gridmin"]["drawing"], room["gridmin"]["quote"]) = ("hall.svg".into(), json!({"logo": "hall.svg"}));
    fs::write(job.path().join("room.geojson"), room.to_string()).unwrap();
    assert_eq!(run(job.path(), "solve room.geojson --aims out/room.geojson", "").0, 0);
    let saved = fs::read_to_string(job.path().join("out/room.geojson")).unwrap();
    assert_eq!(saved.matches("data:image/png").count(), 2);
}
