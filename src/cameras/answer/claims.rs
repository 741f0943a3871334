//! What an answer claims, in words that go no further than its proof.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::result::{Answer, Proof};
use crate::cameras::job::Offer;
use crate::cameras::model::{Cents, Goal, Role};
use crate::cameras::sight::survey::percent_watched;
use crate::words::{counted, grouped, quoted, some_of};
use crate::{Note, Status};

/// Cameras that get a note each.
const MOST_NAMED: usize = 6;

impl Answer {
    /// A percentage that no design watches more than, if this much is sure to be blind.
    pub fn most_watched(&self, blind: u64) -> f64 {
        (1000 * self.floor.weight.saturating_sub(blind)).div_ceil(self.floor.weight.max(1)) as f64 / 10.0
    }

    /// The names of the zones whose requirements the cameras do not meet.
    pub fn unmet_zones(&self) -> Vec<String> {
        let Some(design) = self.design().filter(|design| design.plan.field.has_requirements()) else {
            return Vec::new();
        };
        let zones = design.plan.site.names(Role::Zone).into_iter().zip(&design.survey().zones);
        zones.filter(|(_, zone)| zone.is_met == Some(false)).map(|(name, _)| name).collect()
    }

    fn money(&self, amount: impl Display) -> String {
        let currency = self.job.plan().and_then(|plan| plan.site.quote.currency());
        currency.map_or(amount.to_string(), |currency| format!("{amount} {currency}"))
    }

    /// Which choices a proof speaks of, in words that follow "choice".
    fn limit(&self) -> String {
        let has_requirements = self.job.plan().is_some_and(|plan| plan.field.has_requirements());
        let and_meets =
            |word| if has_requirements { format!(" {word} meets every requirement") } else { String::new() };
        match self.job.goal {
            Goal::Count(count) => format!("of up to {}{}", counted(count, "new camera"), and_meets("that")),
            Goal::Budget(budget) => format!("for up to {}{}", self.money(budget), and_meets("that")),
            Goal::Cover(percent) => format!("that watches {percent}%{}", and_meets("and")),
            Goal::Meet => "that meets every requirement".into(),
            Goal::Aim => "among the aims tried".into(),
        }
    }

    /// How far the proof goes, as a sentence or two.
    pub fn verdict(&self) -> String {
        let pruned = self.job.offer().filter(|offer| self.proof.is_some() && !offer.beaten.is_empty());
        let among = |offer: &Offer| {
            let (tried, all) = (offer.models.len(), offer.models.len() + offer.beaten.len());
            format!(
                " That is among the {} tried, of {all}: no other has a better lens for its price.",
                counted(tried, "model")
            )
        };
        self.finding() + &pruned.map_or(String::new(), among)
    }

    fn finding(&self) -> String {
        let Some(Proof { status, value, bound, least_blind, .. }) = self.proof else {
            return "These are the cameras as they stand. No search for a better design is part of this."
                .into();
        };
        let (limit, plan) = (self.limit(), self.job.plan());
        let by_weight = if plan.is_some_and(|plan| plan.is_weighted()) { ", counted by weight" } else { "" };
        let Some(gap) = value.map(|value| value.saturating_sub(bound)) else {
            let opening = if status == Status::Unsolvable {
                "It is proven that there is no"
            } else {
                "The search stopped with no"
            };
            return format!("{opening} choice {limit}: {}.", self.nearest(status, least_blind));
        };
        match (status, self.job.goal.is_least_cost()) {
            (Status::Optimal, true) => format!("It is proven that no choice {limit} costs less."),
            (Status::Optimal, false) => {
                format!("It is proven that no choice {limit} watches more{by_weight}.")
            }
            (_, true) => format!(
                "Not proven: another choice {limit} might cost up to {} less.",
                self.money(Cents(gap))
            ),
            (_, false) => {
                let share = (10_000 * gap).div_ceil(self.floor.weight.max(1)) as f64 / 100.0;
                let more = match plan {
                    Some(plan) if plan.is_site() => format!("{share}% more of the floor{by_weight}"),
                    _ => {
                        let weight = plan.map_or(counted(gap, "point"), |plan| plan.weight_in_words(gap));
                        format!("{weight} more, which is {share}% of the floor")
                    }
                };
                format!("Not proven: another choice {limit} might watch up to {more}.")
            }
        }
    }

    /// What the cameras do come to, where they miss the goal.
    fn nearest(&self, status: Status, least_blind: u64) -> String {
        let (reached, unmet) = (percent_watched(self.blind, self.floor.weight), self.unmet_zones());
        let has_requirements = self.job.plan().is_some_and(|plan| plan.field.has_requirements());
        match status {
            _ if !unmet.is_empty() => {
                format!("the nearest that was found falls short in {}", named(&unmet))
            }
            _ if has_requirements => format!("the nearest that was found watches {reached}%"),
            Status::Unsolvable if least_blind == self.blind => {
                format!("{reached}% is the most that can be had")
            }
            Status::Unsolvable => {
                format!("{reached}% can be had, and no more than {}%", self.most_watched(least_blind))
            }
            _ => format!("{reached}% is the most so far"),
        }
    }

    /// How far the proof goes, in a few words for a picture's title.
    pub fn claim(&self) -> String {
        let (Some(Proof { status, value, bound, .. }), Some(offer)) = (self.proof, self.job.offer()) else {
            return "as the cameras stand".into();
        };
        let (goal, plan, among) = (self.job.goal, &offer.plan, counted(offer.mounts.len(), "mount"));
        let tried = |word: &str| match plan.headings_tried() {
            _ if plan.has_heights() && !plan.cameras().is_empty() => format!(" {word} the poses tried"),
            tried => tried.map_or(String::new(), |tried| format!(" {word} {tried}")),
        };
        let wanted = match goal {
            Goal::Cover(percent) if self.unmet_zones().is_empty() => format!("{percent}%"),
            _ => "the specification".into(),
        };
        match (status, goal) {
            (Status::Optimal, Goal::Aim) => format!(
                "proven best{}{}",
                tried("of"),
                if plan.has_private_areas() { ", privacy first" } else { "" }
            ),
            (_, Goal::Aim) if plan.is_site() => {
                format!("not proven:{} at most {}% can be watched", tried("at"), self.most_watched(bound))
            }
            (_, Goal::Aim) => format!("not proven: the bound{} is {}", tried("at"), grouped(bound)),
            (Status::Unsolvable, _) => format!("{wanted} is out of reach from {among}"),
            _ if value.is_none() => format!("stopped short of {wanted}"),
            (Status::Optimal, _) => {
                format!("proven {} on {among}", if goal.is_least_cost() { "cheapest" } else { "best" })
            }
            _ if goal.is_least_cost() => {
                format!("not proven: on {among} no design costs less than {}", self.money(Cents(bound)))
            }
            _ => format!("not proven: on {among} at most {}% can be watched", self.most_watched(bound)),
        }
    }

    /// What the user must be told beside the value, even if only that was asked for.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.proof.is_some_and(|proof| proof.value.is_none()) {
            notes.push(Note::new("goal-missed", self.verdict()));
        }
        notes.extend(self.shortfalls.iter().map(|it| Note::new("unmet", it.in_words())));
        notes.extend(self.savings.iter().map(|it| Note::new("saving", it.in_words())));
        let Some(design) = self.design().filter(|design| design.plan.has_private_areas()) else {
            return notes;
        };
        let (field, names) = (&design.plan.field, design.plan.site.names(Role::Private));
        let cameras = || design.labels().into_iter().zip(&design.survey().shares);
        for (label, _) in cameras().filter(|(_, share)| share.watches.cells == 0).take(MOST_NAMED) {
            let text = format!(
                "camera {} watches nothing; if it is turned away from a private area, `mask` that area to free it",
                quoted(&label)
            );
            notes.push(Note::new("watches-nothing", text));
        }
        for (label, share) in cameras().filter(|(_, share)| !share.private.is_empty()).take(MOST_NAMED) {
            let areas: BTreeSet<usize> =
                share.private.iter().filter_map(|&cell| field.private_area(cell)).collect();
            let areas: Vec<String> = areas.into_iter().map(|area| names[area].clone()).collect();
            let text = format!(
                "camera {} shows what is private, in {}: mask its picture, or move it",
                quoted(&label),
                named(&areas)
            );
            notes.push(Note::new("private-shown", text));
        }
        notes
    }

    /// All that is claimed, in full sentences, for a report.
    pub fn proof_in_words(&self) -> Vec<String> {
        let (is_aiming, is_searched) = (self.job.goal == Goal::Aim, self.proof.is_some());
        let has_old =
            self.job.plan().is_some_and(|plan| plan.has_private_areas() && !plan.cameras().is_empty());
        let sentences = [
            (is_searched, self.job.scope()),
            (
                is_searched && has_old,
                "Privacy came first: each camera had only the aims that show the least of any private area."
                    .into(),
            ),
            (true, self.verdict()),
            (
                is_searched && is_aiming,
                "The cameras stay where they are: other positions or lenses might do better.".into(),
            ),
            (is_searched && !is_aiming, "Other mounts, models or poses might do better.".into()),
        ];
        sentences.into_iter().filter(|it| it.0).map(|it| it.1).collect()
    }
}

/// The first few of some names.
fn named(names: &[String]) -> String {
    some_of(names.iter().map(|name| quoted(name)).collect())
}
