//! From the engine's choice of options to an answer, which is counted afresh on the plan itself.

use super::build::Options;
use super::curve;
use super::posts::{Pick, first_allowed};
use super::savings::savings;
use crate::cameras::answer::{Answer, Cameras, Design, Proof, Purchase, Watcher};
use crate::cameras::field::Amount;
use crate::cameras::job::{Job, Offer, Subject};
use crate::cameras::model::{Camera, Cents, Goal, Pose, Spot};
use crate::cameras::sight::frustum::Tables;
use crate::cameras::sight::lookout::Lookout;
use crate::cameras::sight::points::Points;
use crate::cameras::sight::poses::{standing, sweeps};
use crate::engines::placement::{self, Extras, Outcome, Totals};
use crate::engines::runtime::Monitor;
use crate::{Error, Status};

pub(crate) fn answer(job: &Job, monitor: &Monitor, watcher: Watcher<'_>) -> Result<Answer, Error> {
    let options = Options::of(job, monitor)?;
    let listener = |outcome: &Outcome| {
        let shown = |number| options.shown(job.goal, number);
        monitor.report(outcome.value.map_or(u64::MAX, shown), shown(options.bound(outcome)));
        if let Some(watch) = watcher {
            monitor.now_and_then(|| options.answer(job, outcome).iter().for_each(watch));
        }
    };
    let budgets = |cost| {
        if job.has_curve && job.goal != Goal::Aim { curve::budgets(&options, cost) } else { Vec::new() }
    };
    // The savings take the other half of the time.
    let half = job.has_savings.then(|| monitor.share(2));
    let searching = half.as_ref().unwrap_or(monitor);
    let outcome = placement::solve(
        &options.model,
        options.goal,
        Extras { budgets: &budgets, listener: &listener },
        searching,
    );
    let mut answer = options.answer(job, &outcome)?;
    if let Some(proof) = &mut answer.proof {
        proof.ran_short = monitor.is_short_of_memory()
            || searching.is_short_of_memory()
            || options.census.is_some() && !searching.stopped();
    }
    if job.has_savings {
        answer.savings = savings(options, &answer, monitor);
    }
    Ok(answer)
}

impl Options {
    /// One of the engine's values as a blind weight, or as hundredths of the whole cost.
    fn shown(&self, goal: Goal, number: u64) -> u64 {
        if goal.is_least_cost() { (self.unit.cents(number) + self.spent).0 } else { number }
    }

    fn bound(&self, outcome: &Outcome) -> u64 {
        self.census.as_ref().map_or(outcome.bound, |census| census.bound(self.goal))
    }

    fn answer(&self, job: &Job, outcome: &Outcome) -> Result<Answer, Error> {
        let choice = self.tidied(job, outcome.choice.clone());
        let mut picks: Vec<Pick> = choice.iter().map(|&option| self.picks[option as usize]).collect();
        let saved = job.offer().map_or(0, |offer| take_cheapest_mounts(offer, &mut picks));
        let (picks, saved) =
            (picks.into_iter(), if job.goal.is_least_cost() { self.unit.cost(Cents(saved)) } else { 0 });
        let (cameras, floor, blind, is_met) = match &job.subject {
            Subject::Plan(offer) => {
                let design = self.design(offer, picks, job.goal)?;
                let (whole, is_met) =
                    (design.survey().whole, job.goal == Goal::Aim || design.survey().meets_requirements());
                (design.into(), whole.floor, whole.blind.weight, is_met)
            }
            Subject::Matrix(matrix) => {
                let columns = picks
                    .filter_map(|pick| if let Pick::Column(column) = pick { Some(column) } else { None });
                let ((cameras, blind), points) =
                    (Cameras::of_matrix(matrix, columns), matrix.seers.len() as u64);
                (cameras, Amount { cells: points, weight: matrix.floor() }, blind, true)
            }
        };
        let value = self
            .goal
            .value(Totals { cost: self.model.totals(&choice).cost - saved, blind })
            .filter(|_| is_met);
        let (bound, least_blind) =
            (self.bound(outcome), self.census.as_ref().map_or(outcome.least_blind, |it| it.unseen));
        let is_impossible = match self.census {
            Some(_) => self.goal.value(Totals { cost: 0, blind: least_blind }).is_none(),
            None => outcome.is_impossible,
        };
        let status = value.map_or(if is_impossible { Status::Unsolvable } else { Status::Stopped }, |it| {
            Status::of(it, bound)
        });
        let shown = |number| self.shown(job.goal, number);
        let proof =
            Proof { status, value: value.map(shown), bound: shown(bound), least_blind, ran_short: false };

        let mut answer = Answer::new(job, cameras, floor, blind, Some(proof));
        answer.curve = outcome.curve.iter().map(|step| curve::point(step, self)).collect();
        if job.goal == Goal::Aim {
            answer.unreachable =
                self.census.as_ref().map_or_else(|| self.model.unreachable(), |census| census.unseen);
            answer.before = answer.design().and_then(Design::before);
        }
        Ok(answer)
    }

    fn design(&self, offer: &Offer, picks: impl Iterator<Item = Pick>, goal: Goal) -> Result<Design, Error> {
        let (mut poses, mut purchases) = (self.fixed.clone(), Vec::new());
        for pick in picks {
            match pick {
                Pick::Aim { camera, pose } => poses[camera] = Some(pose),
                Pick::New { mount, model, pose } => purchases.push(Purchase { mount, model, pose }),
                Pick::Column(_) => {}
            }
        }
        // A camera that time or memory did not reach must still keep to privacy.
        let (field, points, tables) = (&offer.plan.field, Points::default(), Tables::default());
        let mut lookout = Lookout::new(field, &points, &tables);
        let mut resting = |camera: &Camera| match offer.plan.has_private_areas() {
            true => first_allowed(&lookout.allowed(camera, sweeps(field, camera))),
            false => standing(field, camera),
        };
        let poses: Vec<Pose> = offer
            .plan
            .cameras()
            .iter()
            .zip(poses)
            .map(|(camera, pose)| pose.unwrap_or_else(|| resting(camera)))
            .collect();
        Design::equipped(offer, poses, purchases, goal)
    }

    /// Where it loses nothing, a camera keeps today's aim, and a cheaper model takes a dearer one's place.
    fn tidied(&self, job: &Job, mut choice: Vec<u32>) -> Vec<u32> {
        let (Some(offer), model) = (job.offer(), &self.model) else { return choice };
        let is_aim = |option: u32| matches!(self.picks[option as usize], Pick::Aim { .. });
        // A camera that the engine had no use for still points somewhere.
        let (mut first, chosen) = (0, choice.len());
        while first < model.options() as u32 && is_aim(first) {
            let own = model.mount_of(first);
            let next = choice[..chosen].partition_point(|&option| option < first);
            choice.extend((next == chosen || choice[next] >= own.end).then_some(first));
            first = own.end;
        }
        model.drop_idle(&mut choice, is_aim);
        let reluctance = |option: u32| match self.picks[option as usize] {
            Pick::Aim { camera, pose } if offer.plan.cameras()[camera].is_today(pose.heading) => {
                u64::from(option != model.mount_of(option).start)
            }
            Pick::Aim { .. } => 2,
            Pick::New { mount, model, .. } => offer.price(mount, model).model.0,
            Pick::Column(_) => 0,
        };
        model.prefer(&mut choice, reluctance);
        model.drop_idle(&mut choice, is_aim);
        choice
    }
}

/// Where several mounts hang at one spot, the cheapest are taken first. Returns the cents that this saves.
fn take_cheapest_mounts(offer: &Offer, picks: &mut [Pick]) -> u64 {
    let (mut is_taken, mut before, mut after) = (vec![false; offer.mounts.len()], 0, 0);
    for pick in picks {
        let Pick::New { mount, model, .. } = pick else { continue };
        let place = |spot: Spot| (spot.position(), spot.cell, spot.height);
        let own = place(offer.mounts[*mount].spot);
        before += offer.price(*mount, *model).total().0;
        *mount = offer.cheapest_mount(|spot| place(spot) == own, |at| !is_taken[at]).unwrap_or(*mount);
        after += offer.price(*mount, *model).total().0;
        is_taken[*mount] = true;
    }
    before - after
}
