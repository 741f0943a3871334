//! The clauses of any plan, by partition refinement.
//!
//! Invariant: two cells that count are in one class exactly when the same literals, of those taken
//! in so far, see them. A literal moves the cells that it sees from each class into a new child of
//! that class, so the path from a class to the root spells its clause, and a cell costs one look-up
//! for each camera that can see it.

use super::budget::Budget;
use super::variables::{Beam, Variables};
use crate::Error;
use crate::cameras::camera::{Direction, Kind};
use crate::cameras::plan::Plan;
use crate::cameras::sight::{self, Span, View, indexes};
use crate::cover::{Literal, Model};
use crate::search::Monitor;

/// Cells to refine before a stop is heeded: a model built this soon is worth finishing.
const PATIENCE: usize = 50_000_000;

/// Adds the clauses, and returns the weight that no aim can see; or `None` if stopped.
pub(super) fn add_clauses(
    plan: &Plan,
    variables: &Variables,
    mut worth: Vec<u8>,
    budget: Budget,
    monitor: &Monitor,
    model: &mut Model,
) -> Result<Option<u64>, Error> {
    let mut view = View::default();
    for camera in plan.cameras().iter().filter(|camera| camera.is_fixed()) {
        sight::look(plan, camera, &[camera.heading.unwrap_or(0.0)], &mut view);
        view.cells().for_each(|cells| worth[cells].fill(0));
    }

    let mut partition = Partition::new(worth);
    for (index, camera) in plan.cameras().iter().enumerate().filter(|(_, camera)| !camera.is_fixed()) {
        if let Kind::Ray(_) = camera.kind {
            for direction in Direction::ALL {
                if let Beam::When(literal) = variables.beam(index, camera, direction) {
                    partition.refine(literal, sight::ray(plan, camera, direction));
                }
            }
        } else {
            sight::look(plan, camera, &camera.choices().collect::<Vec<_>>(), &mut view);
            for (options, spans) in view.parts() {
                partition.refine(Literal { variable: variables.of(index), options }, spans.iter().cloned());
            }
        }
        // Each class is at least one literal of the finished model.
        budget.check(partition.classes.len())?;
        if partition.visits > PATIENCE && monitor.stopped() {
            return Ok(None);
        }
    }
    partition.finish(budget, model).map(Some)
}

const ROOT: u32 = 0;

#[derive(Debug, Clone, Copy, Default)]
struct Class {
    parent: u32,
    /// The literal that set it apart from its parent.
    literal: u32,
    newest_child: u32,
    depth: u32,
}

struct Partition {
    worth: Vec<u8>,
    class_of: Vec<u32>,
    classes: Vec<Class>,
    literals: Vec<Literal>,
    visits: usize,
}

impl Partition {
    fn new(worth: Vec<u8>) -> Self {
        let class_of = vec![ROOT; worth.len()];
        Self { worth, class_of, classes: vec![Class::default()], literals: Vec::new(), visits: 0 }
    }

    fn refine(&mut self, literal: Literal, spans: impl Iterator<Item = Span>) {
        let (first_child, number) = (self.classes.len() as u32, self.literals.len() as u32);
        for span in spans {
            self.visits += span.len();
            let cells = self.class_of[indexes(&span)].iter_mut().zip(&self.worth[indexes(&span)]);
            for (class, _) in cells.filter(|(_, worth)| **worth > 0) {
                let Class { newest_child, depth, .. } = self.classes[*class as usize];
                if newest_child >= first_child {
                    *class = newest_child;
                } else {
                    let child = self.classes.len() as u32;
                    self.classes[*class as usize].newest_child = child;
                    self.classes.push(Class {
                        parent: *class,
                        literal: number,
                        newest_child: ROOT,
                        depth: depth + 1,
                    });
                    *class = child;
                }
            }
        }
        if self.classes.len() as u32 > first_child {
            self.literals.push(literal);
        }
    }

    /// Adds a clause for each class that still has cells, and returns the weight of the root.
    fn finish(self, budget: Budget, model: &mut Model) -> Result<u64, Error> {
        let mut weights = vec![0; self.classes.len()];
        for (class, worth) in self.class_of.into_iter().zip(self.worth) {
            weights[class as usize] += u64::from(worth);
        }
        let filled = self.classes.iter().zip(&weights).skip(1).filter(|(_, weight)| **weight > 0);
        budget.check(filled.clone().map(|(class, _)| class.depth as usize).sum())?;

        let mut clause = Vec::new();
        for (class, &weight) in filled {
            let path = std::iter::successors(Some(class), |class| Some(&self.classes[class.parent as usize]));
            clause.clear();
            clause.extend(path.take(class.depth as usize).map(|class| self.literals[class.literal as usize]));
            clause.reverse();
            model.add_clause(weight, &clause);
        }
        Ok(weights[ROOT as usize])
    }
}
