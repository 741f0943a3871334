//! Finds {0, 1/2}-cuts: sums of rows that, halved and rounded up, exclude the relaxation's point.
//!
//! Such a sum must have an odd need. Its cut is violated by half of what is left of 1 after paying
//! for the slack of its rows and the values of its odd columns. So the search works modulo 2: from
//! each nearly tight row, a narrow beam adds rows that cancel the dearest odd column.

use std::hash::BuildHasher;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::context::Context;
use super::lists::Lists;
use super::problem::Problem;
use super::relaxation::Relaxation;
use super::rows::{Draft, Rows};

/// Values below this count as zero.
const NEGLIGIBLE: f64 = 0.01;

const MOST: f64 = 0.8;
const WIDTH: usize = 4;
const DEPTH: usize = 5;
const ALPHA: f64 = 0.5;
const STEP: f64 = 0.1;
const RANK: i32 = 9;
const SPARE: f64 = 0.1;

pub(super) fn separate(problem: &Problem, relaxation: &Relaxation, seed: u64, context: &Context) -> Rows {
    let Relaxation { rows, point, .. } = relaxation;
    let most = MOST;
    let random = &mut Pcg64Mcg::new(u128::from(seed));
    let system = Parities::new(problem, rows, point, most);
    let mut beam = Beam::new(&system);
    let mut draft = Draft::new(problem);
    let (mut cuts, mut known) = (Rows::default(), FxHashSet::default());
    let mut used = vec![false; rows.len() + problem.variables()];
    for seed in 0..system.classes.len() {
        if seed % 256 == 0 && context.stopped() {
            break;
        }
        if system.members[seed].iter().all(|member| used[member.row]) {
            continue;
        }
        let Some((path, price)) = beam.search(seed, most, random) else { continue };
        for first in &system.members[seed] {
            let mut spare = most - price - (first.price - system.classes[seed].price);
            if used[first.row] || spare < 0.0 {
                continue;
            }
            let mut chosen = vec![first.row];
            for &class in &path[1..] {
                let members = &system.members[class];
                let affordable =
                    members.partition_point(|member| member.price <= members[0].price + spare.min(SPARE));
                let start = random.random_range(0..affordable);
                let fresh = (start..affordable).chain(0..start).find(|&index| !used[members[index].row]);
                let member = members[fresh.unwrap_or(start)];
                spare = (spare - (member.price - members[0].price)).max(0.0);
                chosen.push(member.row);
            }
            let mut odd = FxHashSet::default();
            for &row in &chosen {
                used[row] = true;
                if row < rows.len() {
                    draft.need += rows.needs[row];
                    for entry in &rows.entries[row] {
                        let column = entry.column as usize;
                        draft.add(column, entry.times);
                        if entry.times & 1 == 1
                            && system.leads[column] != usize::MAX
                            && !odd.insert(system.leads[column])
                        {
                            odd.remove(&system.leads[column]);
                        }
                    }
                } else if !odd.insert(row - rows.len()) {
                    odd.remove(&(row - rows.len()));
                }
            }
            odd.into_iter().for_each(|variable| draft.subtract_variable(variable));
            draft.halve();
            if let Some((entries, need)) = draft.finish() {
                let reached: f64 =
                    entries.iter().map(|entry| entry.times as f64 * point[entry.column as usize]).sum();
                if reached < need as f64 - (1.0 - most) / 2.5 && known.insert(FxBuildHasher.hash_one(entries))
                {
                    cuts.push(entries.iter().copied(), need);
                }
            }
        }
    }
    cuts
}

#[derive(Clone, Copy, Default)]
struct Member {
    row: usize,
    price: f64,
}

#[derive(Clone, Copy)]
struct Class {
    odd: bool,
    price: f64,
    /// The sum of its columns' values.
    open: f64,
    key: u64,
}

/// The nearly tight rows modulo 2, in classes that look alike at the point.
struct Parities<'a> {
    values: &'a [f64],
    leads: Vec<usize>,
    classes: Vec<Class>,
    columns: Lists<u32>,
    members: Lists<Member>,
    /// The classes that hold each column, cheapest first.
    holders: Lists<u32>,
}

fn scramble(column: u32) -> u64 {
    let mixed = (u64::from(column) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

impl<'a> Parities<'a> {
    fn new(problem: &Problem, rows: &Rows, point: &'a [f64], most: f64) -> Self {
        let mut leads = vec![usize::MAX; point.len()];
        let mut followers: Lists<u32> = Lists::default();
        let mut lead_values = Vec::new();
        for variable in 0..problem.variables() {
            let span = problem.prices.span(variable);
            let lead = span.clone().max_by(|&a, &b| point[a].total_cmp(&point[b])).unwrap_or(0);
            leads[lead] = variable;
            lead_values.push(point[lead]);
            followers
                .push(span.filter(|&column| column != lead && point[column] > NEGLIGIBLE).map(|c| c as u32));
        }
        let mut found: Vec<(Member, bool)> = Vec::new();
        let mut signatures: Lists<u32> = Lists::default();
        let mut counts = vec![0u32; point.len()];
        let mut odd_columns: Vec<u32> = Vec::new();
        let rank = RANK;
        for row in 0..rows.len() + problem.variables() {
            odd_columns.clear();
            let (price, mut odd);
            if row < rows.len() {
                if row >= problem.clauses.len() && rows.needs[row] > rank {
                    continue;
                }
                (price, odd) = (rows.slack(row, point).max(0.0), rows.needs[row] & 1 == 1);
                if price >= most {
                    continue;
                }
                for entry in rows.entries[row].iter().filter(|entry| entry.times & 1 == 1) {
                    let column = entry.column as usize;
                    if leads[column] != usize::MAX {
                        odd = !odd;
                        odd_columns.extend_from_slice(&followers[leads[column]]);
                    } else if point[column] > NEGLIGIBLE {
                        odd_columns.push(entry.column);
                    }
                }
                odd_columns.sort_unstable();
                let mut kept = 0;
                for index in 0..odd_columns.len() {
                    if kept > 0 && odd_columns[kept - 1] == odd_columns[index] {
                        kept -= 1
                    } else {
                        odd_columns[kept] = odd_columns[index];
                        kept += 1
                    }
                }
                odd_columns.truncate(kept);
            } else {
                (price, odd) = (lead_values[row - rows.len()], true);
                if price >= most {
                    continue;
                }
                odd_columns.extend_from_slice(&followers[row - rows.len()]);
            }
            if odd || !odd_columns.is_empty() {
                odd_columns.iter().for_each(|&column| counts[column as usize] += 1);
                signatures.push(odd_columns.iter().copied());
                found.push((Member { row, price }, odd));
            }
        }
        for ((member, _), signature) in found.iter_mut().zip(signatures.iter()) {
            member.price += signature
                .iter()
                .filter(|&&c| counts[c as usize] == 1)
                .map(|&c| point[c as usize])
                .sum::<f64>();
        }
        let mut order: Vec<usize> = (0..found.len()).filter(|&index| found[index].0.price < most).collect();
        order.sort_unstable_by_key(|&index| (found[index].0.price.to_bits(), index));
        let (mut classes, mut columns, mut members) = (Vec::new(), Lists::default(), Vec::new());
        let mut numbers = FxHashMap::default();
        for index in order {
            let (member, odd) = found[index];
            let shared = signatures[index].iter().copied().filter(|&column| counts[column as usize] > 1);
            let key = shared.clone().fold(u64::from(odd), |key, column| key ^ scramble(column));
            let class = *numbers.entry(key).or_insert_with(|| {
                columns.push(shared.clone());
                classes.push(Class {
                    odd,
                    price: member.price,
                    key,
                    open: shared.map(|c| point[c as usize]).sum(),
                });
                classes.len() - 1
            });
            members.push((class, member));
        }
        let holders = columns
            .iter()
            .zip(0..)
            .flat_map(|(list, class): (&[u32], u32)| list.iter().map(move |&c| (c as usize, class)));
        let holders = Lists::grouped(point.len(), holders);
        Self {
            values: point,
            leads,
            members: Lists::grouped(classes.len(), members.iter().copied()),
            classes,
            columns,
            holders,
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    parent: usize,
    class: usize,
    odd: bool,
    paid: f64,
    open: f64,
    key: u64,
    rank: f64,
}

struct Beam<'a> {
    system: &'a Parities<'a>,
    states: Vec<State>,
    next: Vec<State>,
    /// A column's value, negated while it is odd: what flipping it adds.
    flips: Vec<f64>,
}

impl<'a> Beam<'a> {
    fn new(system: &'a Parities<'a>) -> Self {
        Self { system, states: Vec::new(), next: Vec::new(), flips: system.values.to_vec() }
    }

    fn path(states: &[State], last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |&state| (state > 0).then(|| states[state].parent))
            .map(|state| states[state].class)
    }

    fn flip(&mut self, state: usize) {
        for class in Self::path(&self.states, state) {
            self.system.columns[class].iter().for_each(|&column| self.flips[column as usize] *= -1.0);
        }
    }

    fn search(&mut self, seed: usize, most: f64, random: &mut Pcg64Mcg) -> Option<(Vec<usize>, f64)> {
        let system = self.system;
        let Class { odd, price, open, key } = system.classes[seed];
        self.states.clear();
        self.states.push(State { parent: 0, class: seed, odd, paid: price, open, key, rank: 0.0 });
        let (mut best, mut limit) = (None, most);
        if odd && price + open < limit {
            (best, limit) = (Some(self.states[0]), price + open - 0.05);
        }
        let (width, depth, alpha, step) = (WIDTH, DEPTH, ALPHA, STEP);
        let salt: u64 = random.random();
        let mut level = 0..1;
        for _ in 0..depth {
            self.next.clear();
            let mut worst = f64::MAX;
            for parent in level.clone() {
                let state = self.states[parent];
                if state.paid >= limit {
                    continue;
                }
                self.flip(parent);
                let columns = Self::path(&self.states, parent).flat_map(|class| &system.columns[class]);
                let dearest = columns
                    .map(|&c| (c, self.flips[c as usize]))
                    .min_by(|a, b| a.1.total_cmp(&b.1))
                    .filter(|c| c.1 < 0.0);
                for &class in dearest.map_or(&[][..], |(column, _)| &system.holders[column as usize]) {
                    let class = class as usize;
                    let other = system.classes[class];
                    let paid = state.paid + other.price;
                    if paid >= limit {
                        break;
                    }
                    let open = state.open
                        + system.columns[class].iter().map(|&c| self.flips[c as usize]).sum::<f64>();
                    let key = state.key ^ other.key;
                    let noise = ((key ^ salt).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as f64 / 4096.0;
                    let child = State {
                        parent,
                        class,
                        odd: state.odd ^ other.odd,
                        paid,
                        open,
                        key,
                        rank: paid + alpha * open + noise,
                    };
                    if child.odd && paid + open < limit {
                        (best, limit) = (Some(child), paid + open - 0.02);
                    } else if child.rank < worst
                        && key > 1
                        && !self.states.iter().chain(&self.next).any(|seen| seen.key == key)
                    {
                        let place = self.next.partition_point(|seen| seen.rank < child.rank);
                        self.next.insert(place, child);
                        self.next.truncate(width);
                        if self.next.len() == width {
                            worst = self.next[width - 1].rank;
                        }
                    }
                }
                self.flip(parent);
            }
            if best.is_some() {
                limit -= step;
            }
            level = self.states.len()..self.states.len() + self.next.len();
            self.states.extend_from_slice(&self.next);
        }
        let best = best?;
        let mut path: Vec<usize> = if best.key == key && best.class == seed {
            Vec::new()
        } else {
            Self::path(&self.states, best.parent).collect()
        };
        path.reverse();
        path.push(best.class);
        Some((path, best.paid + best.open))
    }
}
