//! `cameras/report`: the documents of an answer that was found earlier, with no new search.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::Verb;
use super::outputs::Files;
use crate::cameras::answer::{Answer, CurvePoint, Design, Proof, Purchase, Saving, Shortfall};
use crate::cameras::job::{Job, Offer};
use crate::cameras::model::{Camera, Cents, Goal, Pose, Spot};
use crate::request::Request;
use crate::request::answer::{Remarks, line};
use crate::{Error, Search, Status};

/// What an answer says of its question. A proof is of that question alone.
const OF_THE_QUESTION: [&str; 10] =
    ["goal", "amount", "floor", "scope", "mounts", "models", "zones", "blind", "cost", "digest"];

#[derive(Deserialize)]
struct Stored {
    status: String,
    value: Option<f64>,
    bound: f64,
    #[serde(default)]
    unreachable: u64,
    most_cover_bound: Option<f64>,
    verdict: Option<String>,
    cameras: Vec<StoredCamera>,
    #[serde(default)]
    curve: Vec<StoredPoint>,
    #[serde(default)]
    shortfalls: Vec<Shortfall>,
    #[serde(default)]
    savings: Vec<Saving>,
}

#[derive(Deserialize)]
struct StoredCamera {
    row: usize,
    col: usize,
    level: Option<String>,
    height_m: Option<f64>,
    model: Option<String>,
    heading: Option<f64>,
    tilt: Option<f64>,
    zoom: Option<f64>,
    #[serde(default)]
    looks: Vec<String>,
}

#[derive(Deserialize)]
struct StoredPoint {
    amount: f64,
    blind: u64,
    bound: u64,
}

#[derive(Serialize)]
struct Reply<'a> {
    puzzle: &'static str,
    #[serde(flatten)]
    files: Files,
    #[serde(flatten)]
    remarks: Remarks<'a>,
}

pub(super) fn report(request: &mut Request<'_>, _: &Search) -> Result<Vec<u8>, Error> {
    let given = request.fields.answer()?;
    let (job, outputs) = request.job(Verb::of_answer(&given.bytes))?;
    let answer = given.parse(|json| replayed(&job, json))?;
    line(&Reply { puzzle: "cameras", files: outputs.files(&answer)?, remarks: Remarks::of(&request.notes) })
}

fn misfit(reason: impl std::fmt::Display) -> Error {
    Error::new(format!("the answer is not of this request: {reason:.300}"))
        .with_help("give the fields of the request that found it, and its JSON as it came; or search again")
        .of_kind("answer")
}

/// The answer again. Its cameras and figures are checked, but only a search could check its bound.
fn replayed(job: &Job, json: &[u8]) -> Result<Answer, Error> {
    let verdict = job.check(json)?;
    let offer = job.offer().ok_or_else(|| misfit("a matrix has no documents"))?;
    if !verdict.is_valid() {
        return Err(misfit(verdict));
    }
    let given: Value = serde_json::from_slice(json).map_err(misfit)?;
    let stored = Stored::deserialize(&given).map_err(misfit)?;
    let design = stored.design(job, offer).ok_or_else(|| misfit("its cameras are not in their order"))??;
    let (whole, before) = (design.survey().whole, (job.goal == Goal::Aim).then(|| design.before()).flatten());
    let mut answer = Answer::new(job, design.into(), whole.floor, whole.blind.weight, None);
    (answer.before, answer.unreachable) = (before, stored.unreachable);
    let point = |&StoredPoint { amount, blind, bound }: &StoredPoint| CurvePoint { amount, blind, bound };
    answer.curve = stored.curve.iter().map(point).collect();
    stored.prove(&mut answer);
    (answer.shortfalls, answer.savings) = (stored.shortfalls, stored.savings);

    let again = serde_json::to_value(answer.json(None)).map_err(misfit)?;
    match OF_THE_QUESTION.into_iter().find(|&field| again[field] != given[field]) {
        Some(field) => Err(misfit(format!("its `{field}` is another"))),
        None => Ok(answer),
    }
}

impl Stored {
    /// The cameras that were there come first, and then the new ones.
    fn design(&self, job: &Job, offer: &Offer) -> Option<Result<Design, Error>> {
        let (old, new) = self.cameras.split_at_checked(offer.plan.cameras().len())?;
        let pose =
            |(it, camera): (&StoredCamera, &Camera)| it.pose(camera).filter(|_| it.is_at(offer, camera.spot));
        let poses = old.iter().zip(offer.plan.cameras()).map(pose).collect::<Option<_>>()?;
        let mut purchases: Vec<Purchase> = Vec::new();
        for it in new {
            let is_named =
                |model: &Camera| offer.models.len() == 1 || model.properties.model() == it.model.as_deref();
            let model = offer.models.iter().position(is_named)?;
            let is_free = |mount| purchases.iter().all(|bought| bought.mount != mount);
            let mount = offer.cheapest_mount(|spot| it.is_at(offer, spot), is_free)?;
            purchases.push(Purchase { mount, model, pose: it.pose(&offer.models[model])? });
        }
        Some(Design::equipped(offer, poses, purchases, job.goal))
    }

    fn prove(&self, answer: &mut Answer) {
        let number =
            |shown: f64| if answer.job.goal.is_least_cost() { Cents::of(shown).0 } else { shown as u64 };
        let status =
            [Status::Optimal, Status::Unsolvable].into_iter().find(|it| it.to_string() == self.status);
        let proof = Proof {
            status: status.unwrap_or(Status::Stopped),
            value: self.value.filter(|&value| value >= 0.0).map(number),
            least_blind: answer.blind,
            ..Proof::of(number(self.bound), number(self.bound))
        };
        answer.proof = Some(proof);
        // The JSON has the most that can be watched only as a percentage, unless that is what was found.
        if self.verdict != Some(answer.verdict()) {
            let tenths = (self.most_cover_bound.unwrap_or(100.0).clamp(0.0, 100.0) * 10.0).round() as u64;
            answer.proof =
                Some(Proof { least_blind: (answer.floor.weight * (1000 - tenths)).div_ceil(1000), ..proof });
        }
    }
}

impl StoredCamera {
    fn is_at(&self, offer: &Offer, spot: Spot) -> bool {
        (spot.position().row + 1, spot.position().col + 1, spot.height) == (self.row, self.col, self.height_m)
            && offer.plan.site.level_name(spot.level) == self.level.as_deref()
    }

    /// A judge's answer has only the ways in which its rays look.
    fn pose(&self, camera: &Camera) -> Option<Pose> {
        let looks_so = |&heading: &f64| camera.kind.looks(heading).map(|way| way.word()).eq(&self.looks);
        let of_rays = || camera.heading().into_iter().chain(camera.choices()).find(looks_so);
        let flat = camera.flat_pose(self.heading.or_else(of_rays)?);
        Some(Pose { tilt: self.tilt.unwrap_or(flat.tilt), zoom: self.zoom.unwrap_or(flat.zoom), ..flat })
    }
}
