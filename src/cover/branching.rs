//! Chooses where to divide a problem in two.

use super::options::Options;
use super::problem::{Problem, Term};
use super::relaxation::Relaxation;

const BR: usize = 0;

/// A term that holds for some but not all of its variable's domain; one domain must have several options.
///
/// It halves the shares of the undecided variable on which the most weight of multipliers rests.
pub(super) fn choose(problem: &Problem, relaxation: &Relaxation, domains: &[Options]) -> Term {
    let mut loads = vec![1e-9; problem.columns()];
    for (entries, multiplier) in relaxation.rows.entries.iter().zip(&relaxation.multipliers) {
        entries.iter().for_each(|entry| loads[entry.column as usize] += multiplier);
    }
    let score = |variable: usize| {
        let columns = problem.prices.span(variable);
        let doubt = |column: usize| relaxation.point[column] * (1.0 - relaxation.point[column]);
        if BR == 1 {
            return columns.clone().map(|column| doubt(column) * loads[column]).sum::<f64>()
                * (1.0 - columns.map(|c| relaxation.point[c]).fold(0.0, f64::max)).min(0.5);
        }
        columns.map(|column| doubt(column) * loads[column]).sum::<f64>()
    };
    let open = (0..problem.variables()).filter(|&variable| domains[variable].has_several());
    let scored = open.map(|variable| (score(variable), variable));
    let (_, variable) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("some variable is undecided");

    // Neighbouring options tend to be alike, so each side is a run of them, which may wrap around.
    let (shares, domain) = (relaxation.shares(problem, variable), domains[variable]);
    let options: Vec<usize> = domain.iter().collect();
    let runs = (0..options.len()).flat_map(|start| (start + 1..options.len()).map(move |end| start..end));
    let sides = runs.map(|run| options[run].iter().copied().collect::<Options>());
    let share = |side: Options| side.iter().map(|option| shares[option]).sum::<f64>();
    let imbalance = |side: Options| {
        (share(side) - 0.5).abs() + 0.01 * (side.len() as f64 / domain.len() as f64 - 0.5).abs()
    };
    let side =
        sides.min_by(|&a, &b| imbalance(a).total_cmp(&imbalance(b))).expect("the domain has several options");
    Term { variable, options: if share(side) >= 0.5 { side } else { domain - side } }
}
