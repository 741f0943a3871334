//! The JSON of a solution, and what `check` says of false ones.

use gridmin::lights::{self, Board};
use gridmin::{Cell, Search};

use crate::{json, solve_with, states};

#[test]
fn json_has_the_promised_form() {
    let of = |board: Board| json(&solve_with(&board, &Search::new()));
    assert_eq!(
        of(Board::read(b"#O#\nOOO\n#O#").unwrap()).trim_end(),
        r#"{"puzzle":"lights","status":"optimal","value":1,"bound":1,"rows":3,"cols":3,"presses":["000","010","000"]}"#
    );
    assert_eq!(
        of(Board::read(b"O#_O").unwrap()).trim_end(),
        r#"{"puzzle":"lights","status":"unsolvable","value":-1,"bound":-1,"rows":1,"cols":4,"witness":["11_0"]}"#
    );
    assert_eq!(
        of(Board::read_with(b"1_0", &states(12)).unwrap().with_wiring(b"a\\b: 1\nc: 2").unwrap()).trim_end(),
        r#"{"puzzle":"lights","status":"optimal","value":11,"bound":11,"rows":1,"cols":3,"states":12,"buttons":["a\\b","c"],"presses":["b0"]}"#
    );
}

#[test]
fn accessors_give_none_for_holes_and_cells_off_the_board() {
    let board = Board::read(b"O_#").unwrap();
    let solution = solve_with(&board, &Search::new());
    let cells = [0, 1, 2, 3].map(|col| Cell::new(0, col));
    assert_eq!(cells.map(|cell| board.state(cell)), [Some(1), None, Some(0), None]);
    assert_eq!(cells.map(|cell| board.target(cell)), [Some(0), None, Some(0), None]);
    assert_eq!(cells.map(|cell| solution.presses(cell)), [Some(1), None, Some(0), None]);
    assert_eq!(cells.map(|cell| solution.witness(cell)), [None; 4]);
    assert_eq!(solution.pressed().collect::<Vec<_>>(), [(cells[0], 1)]);
}

#[test]
fn each_false_answer_gets_its_reason() {
    let board = Board::read(b"OO_\nO##").unwrap();
    let good = &json(&solve_with(&board, &Search::new()));
    let presses = &good[good.find('[').unwrap()..=good.find(']').unwrap()];
    let value = solve_with(&board, &Search::new()).value();
    for (from, to, reason) in [
        ("\"lights\"", "\"cameras\"", "not for lights"),
        ("\"rows\":2", "\"rows\":3", "for a 3×3 board"),
        ("\"rows\"", "\"states\":3,\"rows\"", "for 3 states"),
        ("optimal", "stopped", "the bound equals the value"),
        ("optimal", "unsolvable", "are both -1"),
        (&format!("\"bound\":{value}"), "\"bound\":0", "the status is optimal"),
        (&format!("\"bound\":{value}"), "\"bound\":9", "is not from 0 to the value"),
        (&format!("\"value\":{value}"), "\"value\":0", "but the presses add up to"),
        ("presses", "witness", "has no presses"),
        (presses, r#"["00_","000"]"#, "leave the light at (1,1) on"),
        (presses, r#"[]"#, "has 0 rows, not 2"),
        (presses, r#"["00_","0000"]"#, "row 2 of `presses` has 4 digits"),
        (presses, r#"["00_","020"]"#, "at (2,2) is not a digit below 2"),
        (presses, r#"["00_","0é"]"#, "not a base-36 digit"),
        (presses, r#"["000","000"]"#, "a digit on the hole at (1,3)"),
        (presses, r#"["0__","000"]"#, "has _ at (1,2)"),
    ] {
        let verdict = lights::check(&board, good.replace(from, to).as_bytes()).unwrap();
        assert!(!verdict.is_valid() && verdict.to_string().contains(reason), "{to}: {verdict}");
    }
}

#[test]
fn a_fault_is_found_far_into_a_large_board() {
    let board = lights::Generator::new(gridmin::Size::new(301, 300)).generate().unwrap();
    let answer = json(&solve_with(&board, &Search::new()));
    let mut other = crate::text(&board).into_bytes();
    other[300 * 301 + 6] ^= b'#' ^ b'O';
    let verdict = lights::check(&Board::read(&other).unwrap(), answer.as_bytes()).unwrap();
    assert_eq!(verdict.to_string(), "the presses leave the light at (301,7) on");
}

#[test]
fn a_witness_must_be_unchanged_by_presses_and_tell_board_from_target() {
    let board = Board::read_with(b"20", &states(4)).unwrap();
    let verdict = |weights: &str| {
        let answer = format!(r#"{{"status":"unsolvable","value":-1,"bound":-1,"witness":["{weights}"]}}"#);
        lights::check(&board, answer.as_bytes()).unwrap().to_string()
    };
    assert_eq!(verdict("13"), "the witness proves that the board is unsolvable");
    assert_eq!(verdict("11"), "pressing (1,1) changes the witness's weighted sum");
    assert!(verdict("22").starts_with("the witness proves nothing"));
}

#[test]
fn an_unreadable_answer_is_an_error_with_a_place() {
    let board = Board::read(b"O").unwrap();
    for answer in
        ["", "1\n", "{\"value\":1,\"presses\":[1]}", "{\"presses\":[\"1\"]}", "{\"value\":1}\n{\"value\":1}"]
    {
        assert!(lights::check(&board, answer.as_bytes()).unwrap_err().place().is_some(), "{answer}");
    }
}
