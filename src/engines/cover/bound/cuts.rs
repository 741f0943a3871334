//! Zero-half cuts: sums of rows that, halved and rounded up, exclude the relaxation's point.
//!
//! The smallest one is resolution. If `a or c` and `b or c` are clauses, and one variable cannot take
//! both `a` and `b`, then `c` is taken or one of the two is missed; the relaxation would get by with half
//! of each. Invariant: a cut is summed and halved in whole numbers from valid rows, so it is valid
//! whatever the search that suggested it got wrong.

use std::hash::BuildHasher;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::parity::Support;
use super::relaxation::Relaxation;
use super::rows::{Draft, Row, Rows};
use crate::engines::cover::context::Context;
use crate::engines::cover::interval::PrefixSums;
use crate::engines::cover::problem::Problem;
use crate::engines::cover::tuning::*;
use crate::engines::zero_half::Sums;
use crate::lists::Lists;

/// The best of the violated cuts, of which each nearly tight row gives about one.
pub fn separate(
    problem: &Problem,
    relaxation: &Relaxation,
    effort: CutEffort,
    seed: u64,
    context: &Context,
) -> Rows {
    let (support, shares) = (Support::new(problem, relaxation), PrefixSums::new(&relaxation.shares));
    let parities = support.parities(relaxation, &shares, effort.largest_need);
    let count = (parities.classes.len() / REGION).clamp(1, MOST_REGIONS);
    let region = |columns: &[u32]| {
        columns.first().map_or(0, |&first| first as usize * count / support.options() % count)
    };
    let regions = Lists::grouped(count, parities.signatures.iter().map(region).zip(0..));
    let found = context.team.map(regions.iter().zip(0..).collect(), |(classes, region): (&[usize], u64)| {
        let mut sums = Sums::new(
            &parities,
            effort.width,
            effort.depth,
            Pcg64Mcg::seed_from_u64(context.salt ^ seed ^ region),
        );
        let (mut draft, mut cuts) = (Draft::new(problem), Rows::default());
        let is_violated = |cut: &Row| cut.slack(&shares, &relaxation.misses) < -LEAST_VIOLATION;
        for &class in classes.chunks(256).take_while(|_| !context.stopped()).flatten() {
            sums.through(class, |sources| {
                add_up(sources, &relaxation.rows, &support, &mut draft);
                draft.finish_halved().into_iter().filter(is_violated).for_each(|cut| cuts.push(cut));
            });
        }
        cuts
    });

    let mut known = FxHashSet::default();
    let mut fresh: Vec<(f64, Row)> = (found.iter().flat_map(Rows::iter))
        .filter(|row| known.insert(FxBuildHasher.hash_one(row)))
        .map(|row| (merit(problem, row, -row.slack(&shares, &relaxation.misses)), row))
        .collect();
    if context.techniques.selection {
        let tight = relaxation.multipliers.iter().filter(|&&multiplier| multiplier > 0.0).count();
        fresh.sort_by(|one, other| other.0.total_cmp(&one.0));
        fresh.truncate(LEAST_CUTS + (CUTS_PER_TIGHT_ROW * tight as f64) as usize);
    }
    let mut cuts = Rows::default();
    fresh.into_iter().for_each(|(_, row)| cuts.push(row));
    cuts
}

/// What a cut may add to the bound, for what it adds to each pass. The lightest miss is the cheapest way round it.
fn merit(problem: &Problem, cut: Row, violation: f64) -> f64 {
    let times = cut.runs.iter().map(|run| run.times).chain(cut.misses.iter().map(|miss| miss.times));
    let ways = cut.misses.iter().map(|miss| problem.weights[miss.clause()] as f64 / f64::from(miss.times));
    violation * ways.reduce(f64::min).unwrap_or(f64::MAX).sqrt()
        / f64::from(times.map(|it| it * it).sum::<i32>())
}

/// Sums some inequalities, and makes each lead's coefficient even, unless that lead is among them.
fn add_up(sources: &[u32], rows: &Rows, support: &Support, draft: &mut Draft) {
    let mut odd_leads = Vec::new();
    for source in sources.iter().map(|&source| source as usize) {
        if let Some(variable) = source.checked_sub(rows.len()) {
            odd_leads.push(variable);
        } else {
            draft.add_row(rows.get(source));
            let leads = support.odd_options(rows.get(source)).filter_map(|(_, led)| led);
            leads.for_each(|variable| odd_leads.push(variable as usize));
        }
    }
    odd_leads.sort_unstable();
    for equals in odd_leads.chunk_by(usize::eq).filter(|equals| equals.len() % 2 == 1) {
        draft.subtract_variable(equals[0]);
    }
}
