//! Bucket elimination: an exact answer in time exponential only in the problem's width.
//!
//! Variables leave one at a time. Each leaves a table over its remaining neighbours: for every choice
//! of theirs, the least that it and the variables before it can cost. Invariant: the least total of
//! what remains, tables included, is the optimum.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cover::lists::Lists;
use crate::cover::options::Options;
use crate::cover::problem::{Cost, Problem, Solution, Term};

/// An elimination cannot be stopped, so none may take longer than this much work does.
const MOST_WORK: usize = 1 << 27;

/// An order of elimination that fits a budget.
pub struct Order {
    /// For each step: the variable that leaves, then its neighbours in the order that they leave.
    scopes: Lists<usize>,
    /// The step at which each variable leaves.
    steps: Vec<usize>,
}

impl Order {
    /// Always takes the variable with the smallest table next. Gives up past `budget` additions, or
    /// past a share of `memory` bytes that lets several run at once.
    pub fn within(problem: &Problem, budget: usize, memory: usize) -> Option<Self> {
        let (mut work, mut room) = (budget.min(MOST_WORK), (memory / 16 / size_of::<Cost>()).max(1 << 12));
        let count = problem.variables();
        let entries = |variable: usize, neighbours: &[usize]| {
            neighbours
                .iter()
                .fold(problem.options(variable), |size, &v| size.saturating_mul(problem.options(v)))
        };
        let mut graph = neighbours(problem, work.min(room))?;
        let mut sizes: Vec<usize> = (0..count).map(|variable| entries(variable, &graph[variable])).collect();
        let mut heap: BinaryHeap<_> = sizes.iter().copied().zip(0..).map(Reverse).collect();
        let mut order = Self { scopes: Lists::default(), steps: vec![usize::MAX; count] };
        let (mut marks, mut mark, mut placed) = (vec![0; count], 0, vec![false; problem.clauses.len()]);
        while let Some(Reverse((size, variable))) = heap.pop() {
            if size != sizes[variable] || order.steps[variable] != usize::MAX {
                continue;
            }
            // A clause goes into the table of its first variable to leave, and adds to about a quarter of it.
            let clauses = problem.occurrences[variable]
                .iter()
                .filter(|found| !std::mem::replace(&mut placed[found.clause], true));
            work = work.checked_sub(size.saturating_mul(3 + clauses.count() / 4))?;
            room = room.checked_sub(size)?;
            let around = std::mem::take(&mut graph[variable]);
            for &neighbour in &around {
                mark += 1;
                let known = &mut graph[neighbour];
                known.retain(|&other| other != variable);
                known.iter().chain([&neighbour]).for_each(|&other| marks[other] = mark);
                known.extend(around.iter().filter(|&&other| marks[other] != mark));
                sizes[neighbour] = entries(neighbour, known);
                heap.push(Reverse((sizes[neighbour], neighbour)));
            }
            order.steps[variable] = order.scopes.len();
            order.scopes.push(std::iter::once(variable).chain(around));
        }
        for step in 0..count {
            order.scopes[step].sort_unstable_by_key(|&variable| order.steps[variable]);
        }
        Some(order)
    }

    /// The optimum, and choices that reach it.
    pub fn solve(&self, problem: &Problem) -> Solution {
        let count = problem.variables();
        let first_step =
            |terms: &[Term]| terms.iter().map(|term| self.steps[term.variable]).min().unwrap_or(0);
        let clauses = Lists::grouped(count, problem.clauses.iter().map(first_step).zip(0..));
        let heirs = self
            .scopes
            .iter()
            .enumerate()
            .filter_map(|(step, scope)| Some((self.steps[*scope.get(1)?], step)));
        let inherited = Lists::grouped(count, heirs);

        let mut tables: Lists<Cost> = Lists::default();
        let mut bucket = Bucket::default();
        let mut optimum = 0;
        for (step, scope) in self.scopes.iter().enumerate() {
            bucket.open(problem, scope);
            for &clause in &clauses[step] {
                bucket.add_clause(scope, &problem.clauses[clause], problem.weights[clause]);
            }
            for &earlier in &inherited[step] {
                bucket.add_table(scope, &self.scopes[earlier][1..], &tables[earlier]);
            }
            tables.push(bucket.least().iter().copied());
            optimum += if scope.len() == 1 { tables[step][0] } else { 0 };
        }

        let mut choices = vec![0; count];
        for step in (0..count).rev() {
            let variable = self.scopes[step][0];
            let cost = |&option: &usize| {
                choices[variable] = option as u8;
                let missed =
                    |&&clause: &&usize| !problem.clauses[clause].iter().any(|term| term.holds(&choices));
                let entry = |&earlier: &usize| {
                    let digit = |index, &v: &usize| index * problem.options(v) + usize::from(choices[v]);
                    tables[earlier][self.scopes[earlier][1..].iter().fold(0, digit)]
                };
                problem.prices[variable][option]
                    + clauses[step].iter().filter(missed).map(|&clause| problem.weights[clause]).sum::<Cost>()
                    + inherited[step].iter().map(entry).sum::<Cost>()
            };
            choices[variable] = (0..problem.options(variable)).min_by_key(cost).unwrap_or(0) as u8;
        }
        Solution { value: optimum, choices }
    }
}

/// The variables that share a clause with each, unless one clause alone needs more entries than this.
fn neighbours(problem: &Problem, entries: usize) -> Option<Vec<Vec<usize>>> {
    if problem.clauses.iter().any(|terms| terms.len() > entries.max(1).ilog2() as usize) {
        return None;
    }
    let mut seen_by = vec![usize::MAX; problem.variables()];
    let around = |variable: usize| {
        seen_by[variable] = variable;
        let terms = problem.occurrences[variable].iter().flat_map(|found| &problem.clauses[found.clause]);
        let others = terms.map(|term| term.variable);
        others.filter(|&other| std::mem::replace(&mut seen_by[other], variable) != variable).collect()
    };
    Some((0..problem.variables()).map(around).collect())
}

/// The table of one step. The variable that leaves is its slowest axis.
#[derive(Default)]
struct Bucket {
    entries: Vec<Cost>,
    sizes: Vec<usize>,
    missed: Vec<Options>,
    axes: Vec<Axis>,
}

/// A run of a bucket's axes that a smaller table has all of, or none of.
#[derive(Clone, Copy)]
struct Axis {
    size: usize,
    shared: bool,
}

impl Bucket {
    fn open(&mut self, problem: &Problem, scope: &[usize]) {
        self.sizes.clear();
        self.sizes.extend(scope.iter().map(|&variable| problem.options(variable)));
        let stride = self.sizes[1..].iter().product();
        self.entries.clear();
        for &price in &problem.prices[scope[0]] {
            self.entries.extend(std::iter::repeat_n(price, stride));
        }
    }

    fn add_clause(&mut self, scope: &[usize], terms: &[Term], weight: Cost) {
        self.missed.clear();
        let mut depth = 0;
        for (axis, &variable) in scope.iter().enumerate() {
            let term = terms.iter().find(|term| term.variable == variable);
            self.missed
                .push(Options::all(self.sizes[axis]) - term.map_or(Options::NONE, |term| term.options));
            depth = if term.is_some() { axis + 1 } else { depth };
        }
        add_to_box(&mut self.entries, &self.sizes, &self.missed[..depth], weight);
    }

    fn add_table(&mut self, scope: &[usize], table_scope: &[usize], table: &[Cost]) {
        self.axes.clear();
        for (variable, &size) in scope.iter().zip(&self.sizes) {
            let shared = table_scope.contains(variable);
            match self.axes.last_mut() {
                Some(last) if last.shared == shared => last.size *= size,
                _ => self.axes.push(Axis { size, shared }),
            }
        }
        add_spread(&mut self.entries, &self.axes, table);
    }

    /// Minimises over the first axis.
    fn least(&mut self) -> &[Cost] {
        let stride = self.entries.len() / self.sizes[0];
        let (least, others) = self.entries.split_at_mut(stride);
        for other in others.chunks_exact(stride) {
            least.iter_mut().zip(other).for_each(|(least, &other)| *least = other.min(*least));
        }
        least
    }
}

/// Adds `weight` to the entries whose leading coordinates lie in `sides`.
fn add_to_box(entries: &mut [Cost], sizes: &[usize], sides: &[Options], weight: Cost) {
    let Some((side, inner)) = sides.split_first() else {
        return entries.iter_mut().for_each(|entry| *entry += weight);
    };
    let stride = entries.len() / sizes[0];
    for option in side.iter() {
        match stride {
            1 => entries[option] += weight,
            _ => add_to_box(&mut entries[option * stride..][..stride], &sizes[1..], inner, weight),
        }
    }
}

/// Adds `table`, repeated along the axes that it lacks.
fn add_spread(entries: &mut [Cost], axes: &[Axis], table: &[Cost]) {
    match axes {
        [] | [Axis { shared: true, .. }] => {
            entries.iter_mut().zip(table).for_each(|(entry, add)| *entry += add)
        }
        [Axis { shared: true, .. }, last] => {
            for (run, add) in entries.chunks_exact_mut(last.size).zip(table) {
                run.iter_mut().for_each(|entry| *entry += add);
            }
        }
        [axis, inner @ ..] => {
            let step = if axis.shared { table.len() / axis.size } else { table.len() };
            for (index, block) in entries.chunks_exact_mut(entries.len() / axis.size).enumerate() {
                add_spread(block, inner, if axis.shared { &table[index * step..][..step] } else { table });
            }
        }
    }
}
