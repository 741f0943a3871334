//! Improves a relaxation's point and multipliers together, by an augmented Lagrangian method.
//!
//! Each column holds a trial value: its value at the start of the pass, less its reduced cost times
//! its mobility. A pass visits each row and moves its multiplier towards the one at which the trial
//! values, cut off at zero, meet the row; then the point moves to the trial values. There is no basis
//! to keep, so a relaxation restarts warm after any change to its problem.
//!
//! Most rows are far from tight and most columns far from use. A burst of passes works on the others
//! alone, and all are priced again between bursts.

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::lists::Lists;
use super::problem::Problem;
use super::relaxation::Relaxation;

const PASSES: usize = 16;
/// How far a reduced cost of one typical weight for each row moves a column in a pass.
const MOBILITY: f64 = 0.5;
const MISS_MOBILITY: f64 = 1.0;
/// A row with more slack than this, and no multiplier, rests for a burst.
const ROW_MARGIN: f64 = 0.05;
/// A column whose trial value is further below zero than this rests for a burst.
const COLUMN_MARGIN: f64 = 0.05;
const OVERSHOOT: f64 = 1.0;
const WP: f64 = 0.5;
const LINGER: usize = 20;
const CLINGER: usize = 2;
const IDLE: f64 = 0.1;
const BOXED: usize = 1;
const SETTLE: usize = 1;

/// Where the relaxation's optimum lies, in floating point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    pub below: f64,
    pub above: f64,
}

pub(super) struct Ascent<'a> {
    problem: &'a Problem,
    relaxation: &'a mut Relaxation,
    costs: Vec<f64>,
    reduced: Vec<f64>,
    slacks: Vec<f64>,
    /// The size that each row's multiplier is likely to have.
    scales: Vec<f64>,
    /// The rows in the order of a pass.
    order: Vec<u32>,
    burst: Burst,
    bursts: usize,
    row_until: Vec<usize>,
    column_until: Vec<usize>,
    base: Vec<f64>,
    /// The entries visited so far.
    pub work: usize,
}

impl<'a> Ascent<'a> {
    pub fn new(problem: &'a Problem, relaxation: &'a mut Relaxation, random: &mut Pcg64Mcg) -> Self {
        let rows = &relaxation.rows;
        let costs: Vec<f64> = problem.column_costs().map(|cost| cost as f64).collect();
        let first_miss = problem.miss_column(0);
        let mean = costs[first_miss..].iter().sum::<f64>() / problem.clauses.len() as f64;
        let scale = |row: usize| {
            let misses =
                rows.entries[row].iter().rev().take_while(|entry| entry.column as usize >= first_miss);
            let lightest = misses.map(|entry| costs[entry.column as usize]).reduce(f64::min);
            if WP == 0.5 {
                (lightest.unwrap_or(mean) * mean).sqrt()
            } else {
                (lightest.unwrap_or(mean) / mean).powf(WP) * mean
            }
        };
        let mut order: Vec<u32> = (0..rows.len() as u32).collect();
        order.shuffle(random);
        let (scales, slacks): (Vec<f64>, _) = ((0..rows.len()).map(scale).collect(), vec![0.0; rows.len()]);
        let (reduced, burst) = (costs.clone(), Burst::default());
        let mut base = vec![0.0; costs.len()];
        for row in 0..problem.clauses.len() {
            let e = &rows.entries[row];
            e[..e.len() - 1].iter().for_each(|entry| base[entry.column as usize] += IDLE * scales[row]);
        }
        let (row_until, column_until) = (vec![0; rows.len()], vec![0; costs.len()]);
        let mut ascent = Self {
            bursts: 0,
            row_until,
            column_until,
            base,
            problem,
            relaxation,
            costs,
            reduced,
            slacks,
            scales,
            order,
            burst,
            work: 0,
        };
        ascent.price();
        ascent
    }

    /// Runs one burst of passes.
    pub fn advance(&mut self) -> Estimate {
        self.gather();
        (0..PASSES).for_each(|_| self.burst.pass());
        let Relaxation { multipliers, point, rows } = &mut *self.relaxation;
        self.burst.columns.iter().zip(&self.burst.values).for_each(|(&column, &value)| point[column] = value);
        for row in self.burst.rows.iter().filter(|row| row.number != Row::VARIABLE) {
            multipliers[row.number as usize] = row.multiplier;
        }
        self.work += PASSES * self.burst.entries.len() + rows.entries.items().len();
        self.price()
    }

    /// Brings the reduced costs and slacks up to date. A variable's reduced costs average zero.
    fn price(&mut self) -> Estimate {
        let Self { problem, costs, reduced, slacks, .. } = self;
        let Relaxation { rows, multipliers, point } = &mut *self.relaxation;
        let first_miss = problem.miss_column(0);
        let (mut below, mut penalty) = (0.0, 0.0);
        reduced.copy_from_slice(costs);
        for (row, &multiplier) in multipliers.iter().enumerate() {
            slacks[row] = rows.slack(row, point);
            if row < problem.clauses.len() {
                // A clause that no cut leans on is missed just as much as it has to be.
                let miss = &mut point[first_miss + row];
                if self.burst.is_capped(first_miss + row) {
                    let least = (*miss - slacks[row]).max(0.0);
                    slacks[row] += least - std::mem::replace(miss, least);
                }
            }
            penalty += (-slacks[row]).max(0.0) * multiplier.max(self.scales[row]);
            if multiplier > 0.0 {
                below += multiplier * f64::from(rows.needs[row]);
                for entry in &rows.entries[row] {
                    reduced[entry.column as usize] -= multiplier * f64::from(entry.times);
                }
            }
        }
        below += reduced[first_miss..].iter().map(|cost| cost.min(0.0)).sum::<f64>();
        for variable in 0..problem.variables() {
            let span = problem.prices.span(variable);
            let (reduced, shares) = (&mut reduced[span.clone()], &point[span]);
            let total = shares.iter().sum::<f64>();
            let least = reduced.iter().copied().fold(f64::MAX, f64::min);
            let excess = reduced.iter().zip(shares).map(|(cost, share)| (cost - least) * share).sum::<f64>();
            let level = least + excess / total.max(1.0);
            below += least;
            penalty += level * (1.0 - total);
            reduced.iter_mut().for_each(|cost| *cost -= level);
        }
        Estimate {
            below,
            above: costs.iter().zip(point).map(|(cost, value)| cost * *value).sum::<f64>() + penalty,
        }
    }

    /// Picks the rows and columns for the next burst.
    fn gather(&mut self) {
        let Self { problem, burst, reduced, slacks, costs, .. } = self;
        let Relaxation { rows, multipliers, point } = &*self.relaxation;
        let (first_miss, clauses) = (problem.miss_column(0), problem.clauses.len());
        self.bursts += 1;
        let now = self.bursts;
        for row in 0..rows.len() {
            let saturated = row < clauses
                && multipliers[row] == costs[first_miss + row]
                && point[first_miss + row] > ROW_MARGIN
                && BOXED == 1;
            if !saturated && (multipliers[row] > 0.0 || slacks[row] < ROW_MARGIN) {
                self.row_until[row] = now + LINGER;
            }
        }
        let near = |row: usize| self.row_until[row] >= now;

        let mut loads = self.base.clone();
        for row in (clauses..rows.len()).filter(|&row| near(row)) {
            rows.entries[row].iter().for_each(|entry| loads[entry.column as usize] += self.scales[row]);
        }
        let mut awake = vec![false; clauses];
        for row in (0..clauses).filter(|&row| near(row) || multipliers[row] > 0.0) {
            let miss = first_miss + row;
            let capped = loads[miss] == 0.0 && BOXED == 1;
            awake[row] = near(row) || !capped;
            if awake[row] {
                let entries = &rows.entries[row];
                let entries = &entries[..entries.len() - usize::from(capped)];
                entries.iter().for_each(|entry| loads[entry.column as usize] += self.scales[row]);
            }
        }

        burst.clear(costs.len());
        let typical = self.scales[..clauses].iter().sum::<f64>() / clauses as f64;
        for variable in 0..problem.variables() {
            let span = problem.prices.span(variable);
            let mobility = |column: usize| MOBILITY / (loads[column] + typical);
            for column in span
                .clone()
                .filter(|&column| point[column] > 0.0 || reduced[column] * mobility(column) < COLUMN_MARGIN)
            {
                self.column_until[column] = now + CLINGER;
            }
            let close = span.filter(|&column| self.column_until[column] >= now);
            if SETTLE == 0
                || close.clone().count() > 1
                || (close.clone().map(|column| point[column]).sum::<f64>() - 1.0).abs() > 1e-9
            {
                close.clone().for_each(|column| {
                    burst.add_column(column, point[column], reduced[column], mobility(column))
                });
                burst.add_variable(close);
            }
        }
        for column in (first_miss..costs.len()).filter(|&column| loads[column] > 0.0) {
            burst.add_column(
                column,
                point[column],
                reduced[column],
                MISS_MOBILITY * MOBILITY / loads[column],
            );
        }

        let mut members: Lists<u32> = Lists::default();
        let mut picked = Vec::new();
        let mut places = Vec::new();
        for &number in &self.order {
            let row = number as usize;
            if !awake.get(row).copied().unwrap_or_else(|| near(row)) {
                continue;
            }
            let (mut need, mut stiffness) = (f64::from(rows.needs[row]), 0.0);
            places.clear();
            for entry in &rows.entries[row] {
                let (column, times) = (entry.column as usize, f64::from(entry.times));
                match burst.places[column] {
                    Burst::RESTING => need -= if column < first_miss { times * point[column] } else { 0.0 },
                    place => {
                        stiffness += times * times * burst.trials[place as usize].mobility;
                        places.extend(std::iter::repeat_n(place, entry.times as usize));
                    }
                }
            }
            if places.is_empty() && need.abs() < 1e-6 {
                continue;
            }
            let cap = if row < clauses && burst.is_capped(first_miss + row) {
                costs[first_miss + row]
            } else {
                f64::MAX
            };
            let step = if places.is_empty() { self.scales[row] } else { OVERSHOOT / stiffness };
            members.push(places.iter().copied());
            picked.push(Row {
                number,
                length: places.len() as u32,
                need,
                multiplier: multipliers[row],
                step,
                floor: 0.0,
                cap,
            });
        }
        // Rows of one length in a run keep the inner loops predictable.
        let by_length = Lists::grouped(
            64,
            picked.iter().enumerate().map(|(index, row)| (row.length.min(63) as usize, index)),
        );
        for &index in by_length.items() {
            burst.rows.push(picked[index]);
            burst.entries.extend_from_slice(&members[index]);
        }
    }
}

#[derive(Clone, Copy)]
struct Trial {
    value: f64,
    mobility: f64,
}

#[derive(Clone, Copy)]
struct Row {
    number: u32,
    length: u32,
    need: f64,
    multiplier: f64,
    step: f64,
    floor: f64,
    cap: f64,
}

impl Row {
    /// The number of a row that says "this variable takes exactly one option".
    const VARIABLE: u32 = u32::MAX;
}

/// The rows and columns of one burst, packed.
#[derive(Default)]
struct Burst {
    /// Each column's place in the burst.
    places: Vec<u32>,
    columns: Vec<usize>,
    values: Vec<f64>,
    trials: Vec<Trial>,
    rows: Vec<Row>,
    /// The rows' columns by place, each as many times as it counts.
    entries: Vec<u32>,
}

impl Burst {
    const RESTING: u32 = u32::MAX;

    fn is_capped(&self, miss: usize) -> bool {
        self.places.get(miss) == Some(&Self::RESTING)
    }

    fn clear(&mut self, columns: usize) {
        self.places.clear();
        self.places.resize(columns, Self::RESTING);
        self.columns.clear();
        self.values.clear();
        self.trials.clear();
        self.rows.clear();
        self.entries.clear();
    }

    fn add_column(&mut self, column: usize, value: f64, reduced: f64, mobility: f64) {
        self.places[column] = self.columns.len() as u32;
        self.columns.push(column);
        self.values.push(value);
        self.trials.push(Trial { value: value - mobility * reduced, mobility });
    }

    fn add_variable(&mut self, columns: impl Iterator<Item = usize>) {
        let start = self.entries.len();
        self.entries.extend(columns.map(|column| self.places[column]));
        let places = &self.entries[start..];
        let step = 1.0 / places.iter().map(|&place| self.trials[place as usize].mobility).sum::<f64>();
        let length = places.len() as u32;
        self.rows.push(Row {
            number: Row::VARIABLE,
            length,
            need: 1.0,
            multiplier: 0.0,
            step,
            floor: f64::MIN,
            cap: f64::MAX,
        });
    }

    fn pass(&mut self) {
        let trials = &mut self.trials[..];
        let mut entries = &self.entries[..];
        for row in &mut self.rows {
            let places;
            (places, entries) = entries.split_at(row.length as usize);
            let lacking =
                places.iter().fold(row.need, |need, &place| need - larger(trials[place as usize].value, 0.0));
            let multiplier = -larger(-larger(row.multiplier + lacking * row.step, row.floor), -row.cap);
            let change = multiplier - std::mem::replace(&mut row.multiplier, multiplier);
            for &place in places {
                let trial = &mut trials[place as usize];
                trial.value += change * trial.mobility;
            }
        }
        for (trial, value) in trials.iter_mut().zip(&mut self.values) {
            let reached = larger(trial.value, 0.0);
            trial.value += reached - std::mem::replace(value, reached);
        }
    }
}

/// One instruction, where `f64::max` takes several to treat NaN.
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}
