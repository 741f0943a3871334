//! Why a zone's requirement is not met, and what would mend that.
//!
//! Each zone is tried alone. If no poses can watch enough of it, one rule after another is lifted until some
//! can, and that rule is what stands in the way. A mend is named only once a design with it has been found.

use std::sync::Arc;

use super::options::Trial;
use crate::cameras::answer::{Answer, Cause, Shortfall};
use crate::cameras::field::Field;
use crate::cameras::job::{Offer, usual};
use crate::cameras::model::demand::most_blind;
use crate::cameras::model::need::LEVELS_2014;
use crate::cameras::model::{Camera, Cents, Demand, Feature, Goal, Mount, Properties, Property, Role};
use crate::cameras::plan::Plan;
use crate::cameras::sight::survey::{ZoneTally, percent_watched};
use crate::engines::runtime::Monitor;
use crate::grid::Grid;
use crate::words::counted;

/// More zones than this are only listed.
const MOST_STUDIED: usize = 12;
/// The heights to which mounts are tried, in metres. Below the last a camera is within reach of a hand.
const LOWER_HEIGHTS: [f64; 4] = [3.0, 2.7, 2.4, 2.2];
/// The angles of common lenses of 4, 6, 8, 12 and 25 mm.
const LONGER_LENSES: [f64; 5] = [85.0, 55.0, 40.0, 25.0, 12.0];

/// One for each zone whose requirement the answer's cameras do not meet.
pub(super) fn shortfalls(answer: &Answer, monitor: &Monitor) -> Vec<Shortfall> {
    let Some((offer, design)) =
        answer.job.offer().zip(answer.design()).filter(|(offer, _)| offer.plan.field.has_requirements())
    else {
        return Vec::new();
    };
    let zones = offer.plan.site.names(Role::Zone).into_iter().zip(&design.survey().zones).enumerate();
    let unmet: Vec<_> = zones.filter(|(_, (_, tally))| tally.is_met == Some(false)).collect();
    let is_limited = matches!(answer.job.goal, Goal::Count(_) | Goal::Budget(_)) && !unmet.is_empty();
    let whole = is_limited.then(|| Trial::of(offer, monitor)?.design).flatten();
    let shortfall = |(number, (zone, (name, &tally))): (usize, (usize, (String, &ZoneTally)))| {
        let study = Study { offer, zone: zone + 1, tally, monitor };
        let finding = (number < MOST_STUDIED).then(|| study.finding(answer, whole)).flatten();
        let Finding { most, cause, advice } =
            finding.unwrap_or(Finding { most: 100.0, cause: Cause::Unknown, advice: None });
        let (asked, reached) =
            (study.demand().cover.unwrap_or(0.0), percent_watched(tally.blind, tally.floor));
        Shortfall {
            zone,
            name,
            asked,
            reached,
            most,
            cause,
            reason: study.reason(cause, answer.job.goal),
            advice,
        }
    };
    unmet.into_iter().enumerate().map(shortfall).collect()
}

struct Finding {
    most: f64,
    cause: Cause,
    advice: Option<String>,
}

struct Study<'a> {
    offer: &'a Offer,
    /// Its place among the demands.
    zone: usize,
    tally: ZoneTally,
    monitor: &'a Monitor,
}

impl Study<'_> {
    fn demand(&self) -> &Demand {
        &self.offer.plan.field.demands[self.zone]
    }

    /// The offer with only this zone to watch.
    fn alone(&self, offer: &Offer) -> Offer {
        let mut offer = offer.clone();
        let field = Arc::make_mut(&mut offer.plan.field);
        field.weights = Some(Grid::from_fn(field.size(), |cell| u8::from(field.zone(cell) == self.zone)));
        field
            .demands
            .iter_mut()
            .enumerate()
            .filter(|(zone, _)| *zone != self.zone)
            .for_each(|(_, it)| it.cover = None);
        offer
    }

    fn could_reach(&self, trial: &Trial) -> bool {
        trial.unreachable <= most_blind(self.demand().cover.unwrap_or(0.0), self.tally.floor)
    }

    fn is_mended_by(&self, offer: &Offer) -> bool {
        Trial::of(&self.alone(offer), self.monitor).is_some_and(|trial| trial.design.is_some())
    }

    /// `whole` is what a design for all zones was found to take, with no limit. `None` after a stop.
    fn finding(&self, answer: &Answer, whole: Option<(u64, Cents)>) -> Option<Finding> {
        let mut offer = self.alone(self.offer);
        let trial = Trial::of(&offer, self.monitor)?;
        let most = (1000 * (self.tally.floor - trial.unreachable)).div_ceil(self.tally.floor) as f64 / 10.0;
        let found = |cause, advice| Some(Finding { most, cause, advice });
        if let Some((count, cost)) = whole {
            let price = if answer.is_priced() { format!(" for {cost}") } else { String::new() };
            return found(
                Cause::Budget,
                Some(format!(
                    "{}{price} would meet every requirement, and fewer may",
                    counted(count, "new camera")
                )),
            );
        }
        if self.could_reach(&trial) {
            // One camera cannot take two poses, so there are too few places for them.
            let cause = if trial.design.is_some() && answer.job.goal != Goal::Aim {
                Cause::Shared
            } else {
                Cause::Few
            };
            return found(cause, self.more_mounts().filter(|_| cause == Cause::Few));
        }
        for cause in [Cause::Private, Cause::Coarse, Cause::Steep, Cause::Side, Cause::Range, Cause::Views] {
            if self.lift(cause, &mut offer) && self.could_reach(&Trial::of(&offer, self.monitor)?) {
                // An earlier rule may have been lifted for nothing, but this one is sure to matter.
                return found(cause, self.mend(cause).or_else(|| self.more_mounts()));
            }
        }
        found(Cause::Unseen, self.more_mounts())
    }

    /// Lifts one rule, and tells whether it was in force.
    fn lift(&self, cause: Cause, offer: &mut Offer) -> bool {
        let Field { demands, storeys, .. } = Arc::make_mut(&mut offer.plan.field);
        let (before, demand) = (demands[self.zone], &mut demands[self.zone]);
        match cause {
            Cause::Private => {
                storeys.iter_mut().for_each(|storey| (storey.private, storey.masks) = Default::default());
                return offer.plan.has_private_areas();
            }
            Cause::Range => {
                let cameras = Arc::make_mut(&mut offer.plan.site.cameras).iter_mut().chain(&mut offer.models);
                return cameras
                    .map(|it| std::mem::replace(&mut it.range, f64::INFINITY))
                    .filter(|it| it.is_finite())
                    .count()
                    > 0;
            }
            Cause::Coarse => demand.need = 0.0,
            Cause::Steep => demand.down = [-90.0, 90.0],
            Cause::Side => demand.facing = None,
            _ => demand.views = 1,
        }
        *demand != before
    }

    fn reason(&self, cause: Cause, goal: Goal) -> String {
        let (demand, is_aiming) = (self.demand(), goal == Goal::Aim);
        let from = if is_aiming { "camera" } else { "mount" };
        match cause {
            Cause::Unseen => format!("no {from} has enough of it in view"),
            Cause::Private => {
                "a private area forbids the poses that would see it, or its mask hides it".into()
            }
            Cause::Coarse => format!(
                "the lenses are too coarse for {} from any {from} that sees it",
                self.offer.plan.frame().density_in_words(demand.need)
            ),
            Cause::Steep if demand.down[0] > 0.0 => {
                format!("no {from} looks down on it by {}° or more", demand.down[0])
            }
            Cause::Steep => {
                format!("it is seen too steeply: a camera may look down on it by at most {}°", demand.down[1])
            }
            Cause::Side => format!("no {from} sees it from within {}° of the front", demand.side),
            Cause::Range => "it lies beyond the cameras' range".into(),
            Cause::Views => format!("too little of it is in view of {}", counted(demand.views, from)),
            Cause::Few if is_aiming => {
                "aiming leaves the least blind, and does not seek to meet a requirement".into()
            }
            Cause::Few => {
                "each part of it can be seen, but no way was found to watch them all at once from so few mounts".into()
            }
            Cause::Shared => {
                "it can be met alone, but no way was found to share the cameras with the other zones and the goal".into()
            }
            Cause::Budget => format!("the {} is short", goal.word()),
            Cause::Unknown => "the cause was not sought".into(),
        }
    }

    fn mend(&self, cause: Cause) -> Option<String> {
        match cause {
            Cause::Private => self.masks(),
            Cause::Coarse => self.longer_lens().or_else(|| self.more_mounts()).or_else(|| self.lower_need()),
            Cause::Steep => self.lower_mounts().or_else(|| self.longer_lens()),
            _ => None,
        }
    }

    fn masks(&self) -> Option<String> {
        let mut site = self.offer.plan.site.clone();
        let masked = |feature: &Feature| match feature.role {
            Role::Private => {
                Feature { properties: feature.properties.with(Property::Mask, true), ..feature.clone() }
            }
            _ => feature.clone(),
        };
        site.features = site.features.iter().map(masked).collect();
        let plan = Plan::new(site, Plan::MOST_CELLS).ok().filter(Plan::has_heights)?;
        self.is_mended_by(&Offer { plan, ..self.offer.clone() })
            .then(|| "masking the private areas in the cameras' pictures would mend it".into())
    }

    fn longer_lens(&self) -> Option<String> {
        let models = &self.offer.models;
        let (narrowest, pixels) = (
            models.iter().map(|it| it.lens()[0]).fold(360.0, f64::min),
            models.iter().filter_map(Camera::pixels).max()?,
        );
        let with_lens = |&fov: &f64| {
            let lens = Properties::from_iter([
                (Property::Fov, fov.into()),
                (Property::Pixels, f64::from(pixels).into()),
            ]);
            let longer = Camera::new(lens, models[0].spot, self.offer.plan.scale(), 0);
            self.is_mended_by(&Offer { models: [&models[..], &[longer]].concat(), ..self.offer.clone() })
        };
        let fov = LONGER_LENSES.into_iter().filter(|&fov| fov < narrowest).find(with_lens)?;
        Some(format!("a model with a longer lens, of {fov}° and {pixels} pixels across, would mend it"))
    }

    fn lower_need(&self) -> Option<String> {
        let is_enough = |&need: &f64| {
            let mut offer = self.offer.clone();
            Arc::make_mut(&mut offer.plan.field).demands[self.zone].need = need;
            self.is_mended_by(&offer)
        };
        let lower = LEVELS_2014
            .iter()
            .rev()
            .map(|level| level.1)
            .filter(|&need| need < self.demand().need)
            .find(is_enough)?;
        Some(format!("asking for only {} would mend it", self.offer.plan.frame().density_in_words(lower)))
    }

    fn lower_mounts(&self) -> Option<String> {
        let (field, mounts) = (&self.offer.plan.field, &self.offer.mounts);
        let highest = mounts.iter().filter_map(|mount| mount.spot.height).reduce(f64::max)?;
        let is_low_enough = |&height: &f64| {
            let mut mounts = mounts.clone();
            let movable = mounts
                .iter_mut()
                .filter(|it| it.spot.height > Some(height) && field.takes_camera(it.spot.cell, Some(height)));
            movable.for_each(|mount| mount.spot.height = Some(height));
            self.is_mended_by(&Offer { mounts, ..self.offer.clone() })
        };
        let height = LOWER_HEIGHTS.into_iter().filter(|&height| height < highest).find(is_low_enough)?;
        Some(format!("a lower mount, at {}, would mend it", field.frame.length_in_words(height)))
    }

    fn more_mounts(&self) -> Option<String> {
        let (offer, frame) = (self.offer, self.offer.plan.frame());
        let added: Vec<Mount> = usual(&offer.plan, Some(0.5))
            .0
            .into_iter()
            .filter(|it| offer.tariff.is_in_reach(it.spot))
            .collect();
        let more = Offer { mounts: [&offer.mounts[..], &added].concat(), ..offer.clone() };
        let height = added
            .first()?
            .spot
            .height
            .map_or(String::new(), |height| format!(" at {}", frame.length_in_words(height)));
        (!offer.models.is_empty() && self.is_mended_by(&more))
            .then(|| format!("more mounts{height}, on the walls or the ceiling near it, would mend it"))
    }
}
