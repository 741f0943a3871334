//! `NAME.in` and `NAME.out` pairs.

use std::collections::BTreeSet;
use std::fs;

use super::*;

/// Each input with its output, in the order of their names.
fn pairs(folder: &Path) -> Vec<(String, String)> {
    let paths: BTreeSet<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let inputs = paths.iter().filter(|path| path.extension().unwrap() == "in");
    let pairs: Vec<_> = inputs.map(|path| (read(path), read(&path.with_extension("out")))).collect();
    assert_eq!(2 * pairs.len(), paths.len());
    pairs
}

fn generated(verb: &[&str], options: &[&str]) -> Vec<(String, String)> {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/test");
    let output = gridmin(&[verb[0], "generate"])
        .args(&verb[2..])
        .args(options)
        .arg("--save")
        .arg(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    pairs(&folder)
}

#[test]
fn a_generated_set_is_valid_and_has_the_right_answers() {
    for verb in [CAMERAS, LIGHTS, SQUARES] {
        let set = generated(verb, &["--cases", "60", "--seed", "5"]);
        assert_eq!(set.len(), 60);
        for (input, output) in &set {
            valid(verb, input);
            assert_eq!(*output, answer("none", input) + "\n", "{input}");
        }
        assert_eq!(set.iter().any(|(_, output)| output == "-1\n"), verb == SQUARES);
        let slowest = valid(verb, &set[59].0).concat();
        assert!(
            slowest.len() == 324
                || verb == LIGHTS
                || slowest.iter().filter(|&&cell| cell == '4').count() == 8
        );
    }
}

#[test]
fn a_set_depends_on_its_seed_alone() {
    let set = |seed| generated(CAMERAS, &["--cases", "8", "--seed", seed]);
    assert_eq!(set("1"), set("1"));
    assert_ne!(set("1"), set("2"));
}

#[test]
fn options_that_a_set_would_ignore_are_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().to_str().unwrap();
    for arguments in [
        &["cameras", "generate", "--save", folder, "--size", "20x20"][..],
        &["lights", "generate", "--save", folder, "--states", "3"],
        &["lights", "generate", "--cases", "3"],
        &["lights", "generate", "--judge", "14927"],
    ] {
        assert_eq!(gridmin(arguments).output().unwrap().status.code(), Some(2), "{arguments:?}");
    }
    assert_eq!(pairs(scratch.path()), []);
}

#[test]
fn failures_are_saved_once_each_and_never_over_another() {
    let folder = tempfile::tempdir().unwrap();
    let save = |bug| {
        let report = report(CAMERAS, &["--save", folder.path().to_str().unwrap()], bug);
        (report["input"].as_str().unwrap().to_owned(), format!("{}\n", report["expected"]))
    };
    let saved = ["rays-through-walls", "greedy-alone", "rays-through-walls"].map(save);
    assert_eq!(pairs(folder.path()), saved[..2]);
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_any_run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = stress(CAMERAS, &["--save", file.path().to_str().unwrap()], "hang").output().unwrap();
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
}
