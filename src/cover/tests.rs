//! Holds the engine to brute force.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::search::Search;

/// A model with at most `most_choices` ways to choose.
fn random_model(random: &mut Pcg64, most_choices: usize) -> Model {
    let mut model = Model::default();
    let widths: &[usize] =
        [&[2][..], &[2, 3, 4], &[1, 2, 4, 8, 16], &[2, 3, 64, 65, 65]][random.random_range(0..4)];
    let mut choices = 1;
    loop {
        let width = widths[random.random_range(0..widths.len())];
        choices *= width;
        if choices > most_choices {
            break;
        }
        model.add_variable(width);
    }
    let heaviest = [1, 3, 40, 255 * 400_000_000 / 64][random.random_range(0..4)];
    let longest = random.random_range(2..6);
    for _ in 0..random.random_range(0..=6 * model.variables()) {
        let mut literals: Vec<Literal> = Vec::new();
        for _ in 0..random.random_range(1..=longest) {
            let variable = random.random_range(0..model.variables());
            let width = model.options(variable);
            let (first, length) =
                (random.random_range(0..2 * width), random.random_range(1..=width.div_ceil(2)));
            let first = if first < width { first } else { width - 1 - first % width.min(4) };
            let options = (first..first + length).fold(0, |set, option| set | 1 << (option % width));
            if literals.iter().all(|literal| literal.variable != variable as u32) {
                literals.push(Literal { variable: variable as u32, options });
            }
        }
        model.add_clause(random.random_range(1..=heaviest), &literals);
    }
    model
}

fn brute_force(model: &Model) -> u64 {
    let mut choices = vec![0; model.variables()];
    let mut least = model.cost(&choices);
    while let Some(turn) = (0..choices.len()).find(|&v| usize::from(choices[v]) + 1 < model.options(v)) {
        choices[..turn].fill(0);
        choices[turn] += 1;
        least = least.min(model.cost(&choices));
    }
    least
}

fn random_techniques(random: &mut Pcg64) -> Techniques {
    let mut on = || random.random_bool(0.6);
    Techniques {
        dominance: on(),
        elimination: on() && on(),
        relaxation: on() || on(),
        cuts: on() || on(),
        fixing: on(),
        rounding: on(),
        neighbourhoods: on(),
    }
}

/// Solves with these techniques, and stops once the engine has asked `patience` times whether to.
fn solve_with(
    model: &Model,
    start: Option<&[u8]>,
    search: &Search,
    techniques: Techniques,
    patience: usize,
) -> Answer {
    let asked = AtomicUsize::new(0);
    let stop = || asked.fetch_add(1, Ordering::Relaxed) >= patience;
    let answer =
        solve_in(model, start, &search.start(), &Context { techniques, stop: &stop, parallel: false });
    assert_eq!(answer.value, model.cost(&answer.choices));
    assert!(
        answer
            .choices
            .iter()
            .enumerate()
            .all(|(variable, &choice)| usize::from(choice) < model.options(variable))
    );
    answer
}

#[test]
fn any_techniques_match_brute_force() {
    for seed in 0..1500 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let model = random_model(random, 9000);
        let least = brute_force(&model);
        for techniques in [Techniques::ALL, random_techniques(random), random_techniques(random)] {
            let search = Search::new().memory_limit([0, 20_000, 1 << 30][random.random_range(0..3)]);
            let answer = solve_with(&model, None, &search, techniques, usize::MAX);
            assert_eq!((answer.bound, answer.value), (least, least), "seed {seed}, {techniques:?}");
        }
    }
}
