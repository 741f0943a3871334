//! Holds the engine to brute force.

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

#[test]
fn small_models_match_brute_force() {
    for seed in 0..600 {
        let model = random_model(&mut Pcg64::seed_from_u64(seed), 9000);
        let answer = solve(&model, None, &Search::new().start());
        let least = brute_force(&model);
        assert_eq!(
            (answer.value, answer.bound, model.cost(&answer.choices)),
            (least, least, least),
            "seed {seed}"
        );
    }
}
