//! Holding an answer's claims to what its cameras really come to.

use std::collections::{BTreeMap, VecDeque};

use super::claim::{self, Claim, Claimed};
use super::legal::legal_pose;
use super::replay::Replay;
use crate::cameras::formats::matrix::Matrix;
use crate::cameras::job::{Job, Offer, Subject};
use crate::cameras::model::demand::most_blind;
use crate::cameras::model::{Camera, Cents, Goal, Kind, Role, Spot};
use crate::cameras::plan::Plan;
use crate::words::{counted, grouped, quoted};
use crate::{Error, Verdict};

/// What an answer's cameras really come to. The count and the cost are of the new ones.
struct Facts {
    count: u64,
    cost: Cents,
    floor: u64,
    blind: u64,
    /// The name of a zone whose requirement is not met.
    unmet: Option<String>,
}

/// Replays an answer in the JSON of [`Solution::write_json`](crate::cameras::Solution::write_json): does it
/// give each camera a legal aim, and is its value true?
///
/// ```
/// use gridmin::cameras::{Plan, check};
///
/// let plan = Plan::read(b"0 1 0 0\n")?;
/// let answer = br#"{"value": 1, "cameras": [{"row": 1, "col": 2, "looks": ["right"]}]}"#;
/// assert!(check(&plan, answer)?.is_valid());
/// # Ok::<(), gridmin::Error>(())
/// ```
///
/// # Errors
///
/// If the answer is not JSON of that shape.
pub fn check(plan: &Plan, answer_json: &[u8]) -> Result<Verdict, Error> {
    Job::of_aims(plan.clone()).check(answer_json)
}

impl Job {
    /// Replays an answer in the JSON of [`Placement::write_json`](crate::cameras::Placement::write_json): does
    /// it keep to the job's mounts, models, poses, requirements and goal, and is its value true?
    ///
    /// # Errors
    ///
    /// If the answer is not JSON of that shape.
    pub fn check(&self, answer_json: &[u8]) -> Result<Verdict, Error> {
        let claimed = claim::read(answer_json)?;
        if self.goal == Goal::Aim && claimed.value.is_none() {
            return Err(claim::not_an_answer("missing field `value`"));
        }
        let facts = match &self.subject {
            Subject::Plan(offer) => on_plan(&offer.whole(), &claimed.cameras, self.goal),
            Subject::Matrix(matrix) => on_matrix(matrix, &claimed.cameras),
        };
        Ok(facts.and_then(|facts| judge(self, &claimed, &facts)).map_or_else(Verdict::wrong, Verdict::valid))
    }
}

fn judge(job: &Job, claimed: &Claimed, facts: &Facts) -> Result<String, String> {
    let (goal, Facts { count, cost, floor, blind, unmet }) = (job.goal, facts);
    let found = match goal {
        Goal::Aim if job.plan().is_some_and(Plan::is_weighted) => {
            format!("the aims leave a blind weight of {}", grouped(*blind))
        }
        Goal::Aim => format!("the aims leave {}", counted(*blind, "blind cell")),
        _ => format!(
            "with {} at a cost of {cost}, {} of {} is blind",
            counted(*count, "new camera"),
            grouped(*blind),
            grouped(*floor)
        ),
    };
    let is_within = match goal {
        Goal::Count(most) => *count <= most,
        Goal::Budget(most) => *cost <= Cents::of(most),
        Goal::Cover(percent) => *blind <= most_blind(percent, *floor),
        Goal::Meet | Goal::Aim => true,
    };
    let missed = match unmet {
        _ if !is_within => Some(format!("the {} of {}", goal.word(), goal.amount().unwrap_or_default())),
        Some(zone) if goal != Goal::Aim => Some(format!("the requirement of {}", quoted(zone))),
        _ => None,
    };
    let (status, value) =
        (claimed.status.as_deref(), if goal.is_least_cost() { cost.amount() } else { *blind as f64 });
    let admits_a_miss = goal != Goal::Aim
        && (status == Some("unsolvable") || claimed.value.is_none() && status == Some("stopped"));
    let claims = [
        ("value", claimed.value.filter(|_| !admits_a_miss), value),
        ("blind", claimed.blind, *blind as f64),
        ("cost", claimed.cost, cost.amount()),
    ];
    for (field, claimed, real) in claims {
        if let Some(claimed) = claimed.filter(|claimed| (claimed - real).abs() > 1e-6) {
            return Err(format!("{found}, but the answer says {claimed} for its `{field}`"));
        }
    }
    let bound = claimed.bound.unwrap_or(value);
    match (missed, status) {
        (None, _) if admits_a_miss => {
            Err(format!("{found}, which meets the goal, but the answer says that it does not"))
        }
        (Some(missed), _) if admits_a_miss => {
            Ok(format!("{found}, which does not meet {missed}, as the answer says"))
        }
        (Some(missed), _) => Err(format!("{found}, which does not meet {missed}")),
        _ if claimed.value.is_none() => Err(format!("{found}, but the answer has no value")),
        _ if bound > value + 1e-6 => Err(format!("{found}, so the bound of {bound} is false")),
        (_, Some("optimal")) if bound < value - 1e-6 => {
            Err(format!("the status is optimal, but the bound is only {bound}"))
        }
        (_, Some("optimal" | "stopped") | None) => Ok(format!("{found}, as the answer says")),
        (_, Some(status)) => {
            Err(format!("the status is {}, but this answer's is optimal or stopped", quoted(status)))
        }
    }
}

fn on_matrix(matrix: &Matrix, claims: &[Claim]) -> Result<Facts, String> {
    let (mut is_taken, mut cost) = (vec![false; matrix.costs.len()], Cents(0));
    let mut tenants = std::collections::BTreeMap::new();
    for claim in claims {
        let column = claim.column.filter(|column| (1..=is_taken.len()).contains(column));
        let column = column.ok_or(format!("a camera has no `column` from 1 to {}", is_taken.len()))?;
        if std::mem::replace(&mut is_taken[column - 1], true) {
            return Err(format!("camera {column} is taken twice"));
        }
        if let Some(other) = tenants.insert(matrix.mount(column - 1), column) {
            return Err(format!("cameras {other} and {column} are on one mount"));
        }
        cost = cost + matrix.costs[column - 1];
    }
    let is_blind = |&point: &usize| !matrix.seers[point].iter().any(|&column| is_taken[column as usize]);
    let blind = (0..matrix.seers.len()).filter(is_blind).map(|point| matrix.weight(point)).sum();
    Ok(Facts { count: claims.len() as u64, cost, floor: matrix.floor(), blind, unmet: None })
}

/// A level, a row and a column, as an answer gives them.
type Pole = (usize, i64, i64);

fn pole(spot: Spot) -> Pole {
    (spot.level, spot.position().row as i64 + 1, spot.position().col as i64 + 1)
}

fn on_plan(offer: &Offer, claims: &[Claim], goal: Goal) -> Result<Facts, String> {
    let (plan, mut poles) = (&offer.plan, BTreeMap::<Pole, VecDeque<&Claim>>::new());
    for claim in claims {
        let (row, col) = claim.row.zip(claim.col).ok_or("a camera has no `row` and `col`")?;
        let level = claim
            .level
            .as_deref()
            .map_or(Some(0), |name| plan.site.levels.iter().position(|it| it.name() == Some(name)));
        let level = level.ok_or_else(|| format!("the camera at ({row},{col}) is on an unknown level"))?;
        poles.entry((level, row, col)).or_default().push_back(claim);
    }
    let mut replay = Replay::new(plan, goal == Goal::Aim);
    for camera in plan.cameras() {
        let fault = |what: String| format!("{} {what}", camera.label(plan.frame()));
        let claim = take(poles.entry(pole(camera.spot)).or_default(), camera)
            .ok_or_else(|| fault("has no aim".into()))?;
        let pose = legal_pose(&replay, camera, claim, false).map_err(fault)?;
        replay.watch(camera, pose);
    }

    let ((mut count, mut cost), mut is_taken) = (offer.pinned(), vec![false; offer.mounts.len()]);
    for (at @ (_, row, col), claim) in
        poles.iter().flat_map(|(&at, claims)| claims.iter().map(move |claim| (at, claim)))
    {
        if goal == Goal::Aim || claim.new == Some(false) {
            return Err(format!("the aim at ({row},{col}) belongs to no camera"));
        }
        let is_there = |spot: Spot| {
            pole(spot) == at
                && spot.height.zip(claim.height_m).is_none_or(|(own, said)| (own - said).abs() < 1e-6)
        };
        offer
            .mounts
            .iter()
            .find(|it| is_there(it.spot))
            .ok_or(format!("there is no mount at ({row},{col})"))?;
        let named = |model: &Camera| {
            claim.model.as_deref().map_or(offer.models.len() == 1, |it| model.properties.model() == Some(it))
        };
        let model = offer
            .models
            .iter()
            .position(named)
            .ok_or(format!("the new camera at ({row},{col}) has no `model` that is on offer"))?;
        let mount = offer.cheapest_mount(is_there, |mount| !is_taken[mount]);
        let mount = mount.ok_or(format!("two cameras share the mount at ({row},{col})"))?;
        let camera = offer.camera(mount, model);
        let pose = legal_pose(&replay, &camera, claim, true)
            .map_err(|what| format!("the new camera at ({row},{col}) {what}"))?;
        replay.watch(&camera, pose);
        (is_taken[mount], count, cost) = (true, count + 1, cost + offer.price(mount, model).total());
    }
    let (floor, blind, unmet) = replay.tally();
    Ok(Facts {
        count,
        cost,
        floor,
        blind,
        unmet: unmet.map(|zone| plan.site.names(Role::Zone).swap_remove(zone)),
    })
}

/// A camera's claim, out of those on its pole. They go by name, or else by kind and order.
fn take<'a>(pole: &mut VecDeque<&'a Claim>, camera: &Camera) -> Option<&'a Claim> {
    let misfit = |claim: &Claim| {
        let is_other_age = claim.new.is_some_and(|is_new| is_new != camera.properties.is_placed());
        (
            is_other_age,
            claim.name.as_deref() != camera.name(),
            claim.looks.is_some() != matches!(camera.kind, Kind::Ray(_)),
        )
    };
    let perfect = pole.iter().position(|claim| misfit(claim) == (false, false, false));
    pole.remove(perfect.or_else(|| (0..pole.len()).min_by_key(|&at| misfit(pole[at])))?)
}
