//! Chooses options, at most one of each mount, that see weighted points: the least blind weight within
//! a budget (maximal covering), or the least cost of a cover. It knows no grid.
//!
//! `docs/placement-engine.md` explains the method.

mod bound;
mod coarse;
mod config;
mod context;
mod heuristics;
mod model;
mod outcome;
mod parts;
mod presolve;
mod problem;
mod search;
mod specified;
#[cfg(test)]
mod tests;

pub use model::{Goal, Model, Run, Specification, Totals};
pub use outcome::{Extras, Outcome};
pub use search::curve::Step;

use config::{OUT_OF_REACH_WORK, Techniques};
use context::Context;
use search::curve::Curve;
use search::solver::Solver;

use crate::engines::runtime::Monitor;

pub fn solve(model: &Model, goal: Goal, extras: Extras, monitor: &Monitor) -> Outcome {
    if model.specification.is_some() {
        return specified::solve(model, goal, extras, monitor);
    }
    let memory = monitor.memory_limit().saturating_sub(model.view_bytes()).max(monitor.memory_limit() / 2);
    solve_with(model, goal, extras, &Context { monitor, techniques: Techniques::ALL, memory })
}

fn solve_with(model: &Model, goal: Goal, extras: Extras, context: &Context) -> Outcome {
    let goal = match goal {
        Goal::Budget(budget) => Goal::Budget(budget.min(model.full_cost())),
        cover => cover,
    };
    let is_free = goal == Goal::Budget(model.full_cost()) && (extras.budgets)(model.full_cost()).is_empty();
    if is_free
        && context.techniques.parts
        && let Some(parts) = parts::split(model)
    {
        return parts::solve(model, &parts, extras.listener, context);
    }
    let mut solver = match Solver::new(model, goal, Vec::new(), context) {
        Ok(solver) => solver,
        Err(start) => {
            let widest = widest(model, goal, start, context);
            match Solver::new(model, goal, widest.best.clone(), context) {
                Ok(solver) => solver,
                Err(_) => return uncovered(goal, &widest, context),
            }
        }
    };
    let outcome = |solver: &Solver, curve| Outcome {
        choice: solver.best.clone(),
        value: Some(solver.value),
        bound: solver.bound(),
        is_impossible: false,
        least_blind: 0,
        curve,
    };
    let most = if let Goal::Budget(budget) = goal { budget } else { solver.value };
    let mut curve = Curve::new(model, &(extras.budgets)(most), context);
    let mut told = None;
    loop {
        let news = Some((solver.value, solver.bound()));
        if std::mem::replace(&mut told, news) != news {
            (extras.listener)(&outcome(&solver, Vec::new()));
            curve.learn(&solver);
        }
        if solver.is_over() && curve.is_over() || context.stopped() {
            break;
        }
        if curve.is_over() || !solver.is_over() && solver.work() <= curve.work {
            solver.round(context);
        } else {
            solver.offer(curve.advance(context));
        }
    }
    curve.learn(&solver);
    if let Goal::Cover(_) = goal {
        // Of the covers that cost the same, the one that watches the most. The curve may know a better one.
        let known = curve.best_within(solver.value).unwrap_or(&solver.best).to_vec();
        let wider = specified::widened(model, known, solver.work(), context.monitor);
        let totals = model.totals(&wider);
        if totals.blind < model.totals(&solver.best).blind {
            (solver.best, solver.value) = (wider, totals.cost);
        }
        curve.learn(&solver);
    }
    let is_open =
        solver.bound() < solver.value || curve.steps.iter().any(|step| step.bound < step.totals.blind);
    if is_open && !context.stopped() {
        context.monitor.run_short_of_memory();
    }
    outcome(&solver, curve.steps)
}

/// Sees as much as it can at any cost, until that makes a cover, or for a while after it is proven not to.
fn widest<'a>(model: &'a Model, goal: Goal, start: Vec<u32>, context: &Context) -> Solver<'a> {
    let any_cost = Goal::Budget(model.full_cost());
    let mut solver =
        Solver::new(model, any_cost, start, context).expect("every choice is within that budget");
    let is_cover = |blind| goal.value(Totals { cost: 0, blind }).is_some();
    while !is_cover(solver.value)
        && (is_cover(solver.bound()) || solver.work() < OUT_OF_REACH_WORK)
        && !solver.is_over()
        && !context.stopped()
    {
        solver.round(context);
    }
    solver
}

fn uncovered(goal: Goal, widest: &Solver, context: &Context) -> Outcome {
    let least_blind = widest.bound();
    let is_impossible = goal.value(Totals { cost: 0, blind: least_blind }).is_none();
    if !is_impossible && !context.stopped() {
        context.monitor.run_short_of_memory();
    }
    Outcome {
        choice: widest.best.clone(),
        value: None,
        bound: 0,
        is_impossible,
        least_blind,
        curve: Vec::new(),
    }
}
