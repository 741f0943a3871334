//! Generated boards are what was asked for, and read back as themselves.

use gridmin::Size;
use gridmin::lights::{Board, Generator, Pattern, Rules, Target};

use crate::{cells, minimum, states, text};

fn on(rows: usize, cols: usize, rules: &Rules) -> Generator {
    Generator::on(Board::blank(Size::new(rows, cols), rules).unwrap())
}

#[test]
fn seeds_give_the_same_boards_for_good() {
    let made = |generator: Generator| text(&generator.seed(1).generate().unwrap());
    let boards = [
        made(Generator::new(Size::new(3, 5))),
        made(on(3, 5, &states(12)).holes(0.2)),
        made(Generator::new(Size::new(4, 4)).unsolvable()),
        made(Generator::new(Size::new(3, 3)).presses(2)),
    ];
    assert_eq!(
        boards,
        ["#####\nOOO#O\n#O##O\n", "a__49\n24791\n_0525\n", "OO##\nO#OO\nOOO#\n#OOO\n", "O##\n#OO\n###\n"]
    );
}

#[test]
fn every_board_reads_back_without_a_note() {
    let symbols = |count, symbols| states(count).symbols(symbols).unwrap();
    let games = [
        states(2),
        states(3),
        states(11),
        states(36),
        symbols(2, "21"),
        symbols(3, "⬛🟥🟩"),
        symbols(3, "x:3"),
        symbols(2, "`["),
    ];
    let sides = [1, 2, 3, 4, 9, 10, 11, 65];
    for (rules, rows, cols) in games
        .iter()
        .flat_map(|rules| sides.iter().flat_map(move |&rows| sides.map(|cols| (rules, rows, cols))))
    {
        for seed in 0..if rows * cols <= 12 { 30 } else { 2 } {
            let board =
                on(rows, cols, rules).seed(seed).holes([0.0, 0.4][seed as usize % 2]).generate().unwrap();
            let read = Board::read_with(text(&board).as_bytes(), rules)
                .unwrap_or_else(|error| panic!("{error}\n{}", text(&board)));
            assert_eq!((read.size(), read.notes()), (board.size(), &[][..]), "{}", text(&board));
            assert!(
                cells(board.size()).all(|cell| read.state(cell) == board.state(cell)),
                "{}",
                text(&board)
            );
        }
    }
}

#[test]
fn each_kind_is_what_it_says_under_any_rules() {
    let wired = Board::read_with(b"0000", &states(4))
        .unwrap()
        .with_wiring(b"a: 1 2\nb: 2 3\nc: 3 4\nd: 1 4")
        .unwrap();
    let models = [
        Board::blank(Size::new(5, 5), &Rules::new()).unwrap(),
        Board::blank(Size::new(4, 4), &Rules::new()).unwrap().with_target(Target::On).unwrap(),
        Board::blank(Size::new(6, 6), &Rules::new().wrap(true)).unwrap(),
        Board::blank(Size::new(5, 5), &states(6).pattern(Pattern::KING))
            .unwrap()
            .with_target(Target::On)
            .unwrap(),
        wired.with_target(Target::Text(b"3210")).unwrap(),
    ];
    for (model, seed) in models.iter().flat_map(|model| (0..4).map(move |seed| (model, seed))) {
        let generator = || Generator::on(model.clone()).seed(seed);
        assert!(minimum(&generator().generate().unwrap()) > 0);
        assert_eq!(minimum(&generator().unsolvable().generate().unwrap()), -1);
        for count in [0, 1, 5] {
            assert_eq!(minimum(&generator().presses(count).generate().unwrap()), count as i64);
        }
        let lit = generator().all_lit().generate().unwrap();
        assert!(cells(lit.size()).all(|cell| lit.state(cell) == Some(1)));
    }
}

#[test]
fn presses_reach_the_hardest_board_and_admit_to_finding_none_beyond() {
    let toy = || Generator::new(Size::new(5, 5));
    for seed in 0..5 {
        assert_eq!(minimum(&toy().seed(seed).presses(15).generate().unwrap()), 15);
    }
    assert!(
        toy().presses(16).generate().unwrap_err().message().ends_with("the hardest that it met needs 15")
    );
    assert!(toy().presses(26).generate().unwrap_err().message().ends_with("more than 25"));
}

#[test]
fn impossible_requests_are_refused() {
    let judge = || Generator::new(Size::new(10, 10));
    for (generator, cause) in [
        (judge().unsolvable(), "is solvable"),
        (judge().holes(1.0), "share of holes"),
        (judge().holes(f64::NAN), "share of holes"),
        (Generator::new(Size::new(usize::MAX, 2)), "outside the limits"),
        (Generator::new(Size::new(0, 2)), "outside the limits"),
    ] {
        let error = generator.generate().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!(text(&judge().holes(0.25).generate().unwrap()).matches('_').count(), 25);
}
