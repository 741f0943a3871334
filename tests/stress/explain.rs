//! `solve --explain` agrees with the answer below it, and refuses what it cannot draw.

use super::*;

/// The printed answer, and the explanation with its line breaks undone.
fn explained(puzzle: &str, input: &str) -> (i64, String) {
    let output = feed(&mut gridmin(&[puzzle, "solve", "--explain"]), input);
    assert!(output.status.success(), "{output:?}");
    let (rest, answer) = text(&output.stdout).trim_end().rsplit_once('\n').unwrap();
    assert!(rest.lines().all(|line| line.chars().count() <= 80), "{rest}");
    (answer.parse().unwrap(), rest.replace('\n', " "))
}

fn generated(arguments: &[&str], seed: usize) -> String {
    let output = gridmin(arguments).args(["--seed", &seed.to_string()]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout).to_owned()
}

/// The numbers that stand just before `words`.
fn numbers_before(words: &str, text: &str) -> Vec<i64> {
    text.match_indices(words).filter_map(|(at, _)| text[..at].rsplit(' ').next()?.parse().ok()).collect()
}

#[test]
fn no_aim_is_said_to_beat_the_answer() {
    for seed in 0..30 {
        let (size, count) = (["3x4", "8x8", "10x10", "1x9"][seed % 4], (seed % 7).to_string());
        let plan =
            generated(&["cameras", "generate", "--size", size, "--walls", "0.1", "--count", &count], seed);
        let (answer, steps) = explained("cameras", &plan);
        assert!(steps.contains(&format!("That leaves {answer} blind")), "{steps}");
        assert_eq!(steps.matches('[').count(), seed % 7, "{steps}");
        for camera in steps.split("Camera ").skip(1) {
            let outlooks =
                numbers_before(if camera.contains("at best") { " at best" } else { " blind" }, camera);
            assert_eq!(outlooks.iter().min(), Some(&answer), "{steps}");
        }
    }
}

#[test]
fn the_chase_makes_as_many_presses_as_the_answer() {
    for seed in 0..21 {
        let size = ["1x1", "1x5", "5x1", "4x4", "9x9", "10x10", "17x17"][seed % 7];
        let (answer, steps) = explained("lights", &generated(&["lights", "generate", "--size", size], seed));
        assert_eq!((steps.matches("[O]").count() + steps.matches("[.]").count()) as i64, answer, "{steps}");
        assert_eq!(numbers_before(" press", &steps).last(), Some(&answer), "{steps}");
        // Wide boards are drawn one under another, so the last drawing stands alone.
        assert!(size != "17x17" || !steps.rsplit("Row ").next().unwrap().contains('O'), "{steps}");
    }
}

#[test]
fn an_unsolvable_board_is_chased_to_its_leftovers() {
    let (answer, steps) = explained("lights", "O###\n####\n####\n####\n");
    assert!(answer == -1 && steps.contains("None works") && steps.contains("the answer is -1"), "{steps}");
}

#[test]
fn large_and_variant_inputs_are_refused() {
    let cases: [(&[&str], String); 7] = [
        (&["cameras"], "00000000001\n".into()),
        (&["cameras"], "1111\n1111\n1111\n".into()),
        (&["lights"], "O#O\n".repeat(19)),
        (&["lights"], "O_O\n###\n".into()),
        (&["lights", "--wrap"], "O#O\n###\n".into()),
        (&["lights", "--target", "on"], "O#O\n###\n".into()),
        (&["lights", "--states", "3"], "101\n000\n".into()),
    ];
    for (arguments, input) in cases {
        let output = feed(gridmin(&[arguments[0], "solve", "--explain"]).args(&arguments[1..]), &input);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{arguments:?}");
        assert!(text(&output.stderr).contains("--explain"), "{output:?}");
    }
}
