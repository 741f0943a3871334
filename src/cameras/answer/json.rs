//! An answer as JSON. A judge's puzzle has only its aims; a site or a placement has all that is known.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

use super::design::{Aim, Design};
use super::findings::{Saving, Shortfall};
use super::masks::Mask;
use super::quote::Quote;
use super::result::{Answer, Cameras, CurvePoint};
use crate::Status;
use crate::cameras::formats::list::LeftOut;
use crate::cameras::model::camera::Direction;
use crate::cameras::model::entry::Measure;
use crate::cameras::model::{Camera, Cents, Frame, Goal, Kind, Property, Role};
use crate::cameras::sight::poses::fine_headings;
use crate::cameras::sight::survey::percent_watched;
use crate::json::Number;

#[skip_serializing_none]
#[derive(Serialize)]
pub(crate) struct AnswerJson<'a> {
    puzzle: &'static str,
    file: Option<&'a str>,
    status: Option<String>,
    value: Option<Option<Number>>,
    bound: Option<Number>,
    goal: Option<&'static str>,
    amount: Option<Number>,
    rows: Option<usize>,
    cols: Option<usize>,
    cell: Option<usize>,
    cell_m: Option<f64>,
    /// In cells when aiming, and otherwise by weight.
    floor: u64,
    floor_weight: Option<u64>,
    floor_cells: Option<u64>,
    blind: Option<u64>,
    blind_cells: Option<u64>,
    unreachable: Option<u64>,
    before: Option<u64>,
    cost: Option<Cents>,
    most_cover: Option<Number>,
    most_cover_bound: Option<Number>,
    scope: Option<String>,
    verdict: Option<String>,
    digest: Option<String>,
    mounts: Option<usize>,
    models: Option<Vec<Map<String, Value>>>,
    left_out: Option<&'a [LeftOut]>,
    quote: Option<Quote<'a>>,
    zones: Option<Vec<ZoneJson<'a>>>,
    shortfalls: Option<&'a [Shortfall]>,
    savings: Option<&'a [Saving]>,
    cameras: CamerasJson<'a>,
    curve: Option<Vec<Value>>,
}

#[derive(Serialize)]
pub(crate) struct ZoneJson<'a> {
    name: Option<&'a str>,
    floor: u64,
    blind: u64,
    cover: Option<Number>,
    met: Option<bool>,
}

impl Answer {
    /// `file` names the input, if it has a name.
    pub fn json<'a>(&'a self, file: Option<&'a str>) -> AnswerJson<'a> {
        let (goal, design, proof) = (self.job.goal, self.design(), self.proof);
        let (plan, is_placing) = (design.map(|design| &design.plan), goal != Goal::Aim);
        let (is_site, is_weighted) = plan.map_or((false, false), |plan| (plan.is_site(), plan.is_weighted()));
        let (is_full, offer) = (is_site || is_placing, self.job.offer().filter(|_| is_placing));
        let is_unsolvable = proof.is_some_and(|proof| proof.status == Status::Unsolvable);
        let shown = |number: u64| Number(if is_unsolvable { -1.0 } else { goal.shown(number) });
        let missed = proof.filter(|proof| proof.value.is_none());
        let point =
            |it: &CurvePoint| json!({"amount": Number(it.amount), "blind": it.blind, "bound": it.bound});
        AnswerJson {
            puzzle: "cameras",
            file,
            status: proof.map(|proof| proof.status.to_string()),
            value: proof.map(|proof| proof.value.or(is_unsolvable.then_some(0)).map(shown)),
            bound: proof.map(|proof| shown(proof.bound)),
            goal: is_placing.then(|| goal.word()),
            amount: goal.amount().map(Number),
            rows: plan.map(|plan| plan.size().rows),
            cols: plan.map(|plan| plan.size().cols),
            cell: plan.map(|plan| plan.cell_size()).filter(|&merge| merge > 1),
            cell_m: plan.filter(|_| is_full).and_then(|plan| plan.frame().metres_per_cell()),
            floor: if is_placing { self.floor.weight } else { self.floor.cells },
            floor_weight: (is_weighted && !is_placing).then_some(self.floor.weight),
            floor_cells: (is_weighted && is_placing).then_some(self.floor.cells),
            blind: is_full.then_some(self.blind),
            blind_cells: design
                .filter(|_| is_weighted && is_full)
                .map(|design| design.survey().whole.blind.cells),
            unreachable: (!is_placing).then_some(self.unreachable),
            before: self.before,
            cost: is_full.then(|| self.cost()),
            most_cover: missed.map(|_| Number(percent_watched(self.blind, self.floor.weight))),
            most_cover_bound: missed.map(|proof| Number(self.most_watched(proof.least_blind))),
            scope: is_full.then(|| self.job.scope()),
            verdict: is_full.then(|| self.verdict()),
            digest: self.job.offer().filter(|_| is_full && proof.is_some()).map(|offer| offer.digest()),
            mounts: offer.map(|offer| offer.mounts.len()),
            models: offer.map(|offer| {
                offer.models.iter().map(|model| model_json(model, offer.plan.frame())).collect()
            }),
            left_out: offer.map(|offer| &offer.left_out[..]).filter(|rows| !rows.is_empty()),
            quote: is_site.then(|| self.quote()).flatten(),
            zones: design.and_then(zones_json),
            shortfalls: Some(&self.shortfalls[..]).filter(|it| !it.is_empty()),
            savings: self.job.has_savings.then_some(&self.savings),
            cameras: CamerasJson { answer: self, is_full },
            curve: (!self.curve.is_empty()).then(|| self.curve.iter().map(point).collect()),
        }
    }
}

/// Only a site has zones.
pub(crate) fn zones_json(design: &Design) -> Option<Vec<ZoneJson<'_>>> {
    let plan = Some(&design.plan).filter(|plan| plan.is_site())?;
    let zones = plan.site.features(Role::Zone).zip(&plan.field.demands[1..]).zip(&design.survey().zones);
    let entries = zones.map(|((zone, demand), tally)| ZoneJson {
        name: zone.properties.name(),
        floor: tally.floor,
        blind: tally.blind,
        cover: demand.cover.map(Number),
        met: tally.is_met,
    });
    Some(entries.collect())
}

fn model_json(model: &Camera, frame: &Frame) -> Map<String, Value> {
    let headings = match model.lens()[1] {
        360.0 => 1,
        widest => model.properties.headings().unwrap_or(fine_headings(widest).into()),
    };
    let cost = model.properties.camera_cost().unwrap_or(Cents::ONE);
    let name = [("model".into(), json!(model.properties.model()))];
    name.into_iter()
        .chain(lens_json(model, frame))
        .chain([("headings".into(), json!(headings)), ("cost".into(), json!(cost))])
        .collect()
}

/// What a camera has of its model. Lengths are in metres where there is a scale.
fn lens_json(camera: &Camera, frame: &Frame) -> Map<String, Value> {
    let is_of_lens = |property: Property| {
        property.entry().roles.contains(&Role::Model)
            && !matches!(property, Property::Name | Property::Model | Property::Headings)
    };
    let entry = |(property, value): (Property, &crate::cameras::model::Value)| {
        let cells = if property == Property::Range { camera.range } else { camera.near };
        match (property.entry().measure, frame.scale) {
            // Metres went to cells by a division, and come back with a last digit of noise.
            (Measure::Reach, Some(scale)) => {
                (property.name().into(), json!(Number((cells * scale * 1e9).round() / 1e9)))
            }
            (Measure::Reach, None) => (property.name().trim_end_matches("_m").into(), json!(Number(cells))),
            _ => (property.name().into(), json!(value)),
        }
    };
    camera.properties.iter().filter(|&(property, _)| is_of_lens(property)).map(entry).collect()
}

/// The cameras, written as they are made, since they may be millions.
struct CamerasJson<'a> {
    answer: &'a Answer,
    is_full: bool,
}

impl Serialize for CamerasJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = self.answer;
        let part = |at: usize| {
            let price = answer.price(at);
            PartJson { new: price.is_some(), cost: price.unwrap_or_default().total(), adds: answer.adds(at) }
        };
        match &answer.cameras {
            Cameras::Columns(columns) => serializer.collect_seq(
                columns.iter().enumerate().map(|(at, it)| ColumnJson { column: it.0 + 1, part: part(at) }),
            ),
            Cameras::Design(design) if !self.is_full => {
                serializer.collect_seq(design.aims().map(|aim| AimJson::new(aim, false)))
            }
            Cameras::Design(design) => {
                let (plan, is_site) = (&design.plan, design.plan.is_site());
                serializer.collect_seq(design.aims().zip(design.labels()).enumerate().map(
                    |(at, (aim, label))| {
                        let (camera, metres) = (aim.camera, plan.frame().metres(aim.camera.position()));
                        CameraJson {
                            aim: AimJson::new(aim, true),
                            label,
                            level: plan.site.level_name(camera.level()),
                            x_m: metres.map(|point| point.x),
                            y_m: metres.map(|point| point.y),
                            height_m: camera.height().map(Number),
                            tilt: aim.tilt().map(Number),
                            zoom: aim
                                .zoom()
                                .filter(|_| is_site || camera.lens()[0] < camera.lens()[1])
                                .map(Number),
                            model: Some(camera.properties.model()),
                            lens: lens_json(camera, plan.frame()),
                            private: plan
                                .has_private_areas()
                                .then(|| design.survey().shares[at].private.len()),
                            masks: plan
                                .has_private_areas()
                                .then(|| design.masks(at))
                                .filter(|it| !it.is_empty()),
                            cable_m: is_site.then(|| answer.price(at).unwrap_or_default().cable_m),
                            part: part(at),
                        }
                    },
                ))
            }
        }
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
struct AimJson<'a> {
    name: Option<Option<&'a str>>,
    row: usize,
    col: usize,
    r#type: Option<u8>,
    looks: Option<Looks<'a>>,
    heading: Option<Number>,
}

impl<'a> AimJson<'a> {
    fn new(aim: Aim<'a>, is_full: bool) -> Self {
        let (camera, position) = (aim.camera, aim.camera.position());
        let r#type = if let Kind::Ray(number) = camera.kind { Some(number) } else { None };
        Self {
            name: Some(camera.name()).filter(|name| is_full || name.is_some()),
            row: position.row + 1,
            col: position.col + 1,
            r#type,
            looks: r#type.map(|_| Looks(aim)),
            heading: (is_full || r#type.is_none()).then(|| Number(aim.heading())),
        }
    }
}

struct Looks<'a>(Aim<'a>);

impl Serialize for Looks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.looks().map(Direction::word))
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
struct CameraJson<'a> {
    #[serde(flatten)]
    aim: AimJson<'a>,
    tilt: Option<Number>,
    zoom: Option<Number>,
    label: String,
    level: Option<&'a str>,
    x_m: Option<f64>,
    y_m: Option<f64>,
    height_m: Option<Number>,
    model: Option<Option<&'a str>>,
    #[serde(flatten)]
    lens: Map<String, Value>,
    private: Option<usize>,
    masks: Option<Vec<Mask>>,
    cable_m: Option<u64>,
    #[serde(flatten)]
    part: PartJson,
}

#[derive(Serialize)]
struct ColumnJson {
    column: usize,
    #[serde(flatten)]
    part: PartJson,
}

#[derive(Serialize)]
struct PartJson {
    new: bool,
    cost: Cents,
    adds: u64,
}
