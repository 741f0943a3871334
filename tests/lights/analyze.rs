//! Counts of solutions and of solvable boards.

use gridmin::lights::{self, Analysis, Board, Rules};
use gridmin::{Search, Size};

use crate::states;

fn of_size(rows: usize, cols: usize, rules: &Rules) -> Analysis {
    lights::analyze_size(Size::new(rows, cols), rules, &Search::new()).unwrap()
}

#[test]
fn polynomials_agree_with_elimination() {
    for (count, wrap) in [2, 3, 5, 6, 7].into_iter().flat_map(|count| [(count, false), (count, true)]) {
        let rules = states(count).wrap(wrap);
        for (rows, cols) in (1..=18).flat_map(|rows| (rows..=18).map(move |cols| (rows, cols))) {
            let board = Board::blank(Size::new(rows, cols), &rules).unwrap();
            let (quick, plain) =
                (of_size(rows, cols, &rules), lights::analyze(&board, &Search::new()).unwrap());
            assert_eq!((quick.nullity(), quick.solutions()), (plain.nullity(), plain.solutions()), "{board}");
        }
    }
}

/// OEIS A165738.
#[test]
fn small_tori_have_their_published_nullities() {
    let nullities: Vec<_> =
        (3..=12).filter_map(|side| of_size(side, side, &Rules::new().wrap(true)).nullity()).collect();
    assert_eq!(nullities, [4, 0, 8, 8, 0, 0, 4, 16, 0, 16]);
}

#[test]
fn wiring_may_have_more_or_fewer_buttons_than_lights() {
    let wired = |wiring: &str| {
        let board = Board::read_with(b"000", &states(4)).unwrap().with_wiring(wiring.as_bytes()).unwrap();
        let mut json = Vec::new();
        lights::analyze(&board, &Search::new()).unwrap().write_json(&mut json).unwrap();
        String::from_utf8(json).unwrap().replace(r#"{"puzzle":"lights","rows":1,"cols":3,"states":4,"#, "")
    };
    assert_eq!(wired("a: 1"), "\"solutions\":\"1\",\"solvable_one_in\":\"16\"}\n");
    assert_eq!(wired("a: 1 2\nb: 2 3\nc: 1 3"), "\"solutions\":\"2\",\"solvable_one_in\":\"2\"}\n");
    assert_eq!(wired("a: 1\nb: 2\nc: 3\nd: 1 2 3"), "\"solutions\":\"4\",\"solvable_one_in\":\"1\"}\n");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for rules in [states(2), states(3), states(4), Rules::new().wrap(true)] {
        for size in [Size::new(usize::MAX, usize::MAX), Size::new(0, 5), Size::new(5_000_000, 5_000_000)] {
            assert!(lights::analyze_size(size, &rules, &Search::new()).is_err());
        }
    }
}
