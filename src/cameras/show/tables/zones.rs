//! The zones: what was asked, what is reached, and whether that is enough.

use std::cmp::Reverse;

use super::{Entry, Table, Tone, number, text};
use crate::cameras::answer::Saving;
use crate::cameras::model::need::LEVELS_2014;
use crate::cameras::model::{Cents, Demand, Role};
use crate::cameras::show::exhibit::Exhibit;
use crate::cameras::show::words::{capital, degrees};
use crate::cameras::sight::survey::{ZoneTally, percent_watched};
use crate::words::counted;

impl Exhibit<'_> {
    /// How many requirements are met, and how many there are.
    pub fn requirements(self) -> (usize, usize) {
        let results = self.design.survey().zones.iter().filter_map(|zone| zone.is_met);
        (results.clone().filter(|&is_met| is_met).count(), results.count())
    }

    /// The same as a clause that opens a sentence, if there are any.
    pub fn requirements_in_words(self) -> Option<String> {
        Some(match self.requirements() {
            (_, 0) => return None,
            (1, 1) => "The requirement is met".into(),
            (0, 1) => "The requirement is not met".into(),
            (2, 2) => "Both requirements are met".into(),
            (met, all) if met == all => format!("All {all} requirements are met"),
            (met, all) if met + 1 == all => format!("1 of {all} requirements is not met"),
            (met, all) => format!("{} of {all} requirements are not met", all - met),
        })
    }

    /// The zones' numbers in the file's order, but those that are not met first.
    pub fn zones_in_order(self) -> Vec<usize> {
        let tallies = &self.design.survey().zones;
        let mut order = Vec::from_iter(0..tallies.len());
        order.sort_by_key(|&zone| tallies[zone].is_met != Some(false));
        order
    }

    /// The zones of which a camera watches more than a sliver, from the one that it watches the greatest share of.
    pub(in crate::cameras::show) fn zones_watched(self, camera: usize) -> Vec<usize> {
        let (field, survey) = (&self.plan.field, self.design.survey());
        let mut counts = vec![0; field.demands.len()];
        let cells =
            survey.shares[camera].cells.iter().flat_map(|run| run.points()).map(|at| field.size().cell(at));
        cells.filter(|&cell| field.is_floor(cell)).for_each(|cell| counts[field.zone(cell)] += 1);
        let all: u64 = counts.iter().sum();
        let counts_in = |&zone: &usize| 20 * counts[zone + 1] > survey.zones[zone].floor.min(all);
        let mut zones = Vec::from_iter((0..survey.zones.len()).filter(counts_in));
        zones.sort_by_key(|&zone| Reverse(1000 * counts[zone + 1] / survey.zones[zone].floor.max(1)));
        zones
    }

    /// It ends with the floor that is in no zone.
    pub fn zone_table(self, most: usize) -> Table {
        let (site, survey, frame) = (&self.plan.site, self.design.survey(), self.plan.frame());
        let (zones, names) = (Vec::from_iter(site.features(Role::Zone)), site.names(Role::Zone));
        let field = &self.plan.field;
        let mut rest = ZoneTally::default();
        for cell in field.size().cells().filter(|&cell| survey.worth[cell] > 0 && field.zone(cell) == 0) {
            rest.floor += 1;
            rest.blind += u64::from(!survey.is_watched(field, cell));
        }
        let row = |zone: Option<usize>| {
            let (demand, tally) =
                zone.map_or((&field.demands[0], rest), |at| (&field.demands[at + 1], survey.zones[at]));
            let (name, feature) = (zone.map_or("All other floor", |at| &names[at]), zone.map(|at| zones[at]));
            let task = feature.and_then(|zone| zone.properties.task());
            [
                Entry::new(name),
                Entry::of(feature.and_then(|zone| site.level_name(zone.level))),
                Entry::new(purpose(demand, task, field.has_heights())).with(self.limits(demand)),
                Entry::new(frame.area_in_words(tally.floor)),
                Entry::of((demand.need > 0.0).then(|| frame.density_in_words(demand.need))),
                Entry::of(demand.cover.map(|cover| format!("{cover}%"))),
                Entry::new(tally.in_words()),
                match tally.is_met {
                    Some(true) => Entry::new("met").toned(Tone::Good),
                    Some(false) => Entry::new("not met").toned(Tone::Bad),
                    None => Entry::default(),
                },
            ]
        };
        let columns = [
            text("Zone"),
            text("Level"),
            text("Purpose"),
            number("Area"),
            number("Sharpness"),
            number("Asked"),
            number("Reached"),
            text("Result"),
        ];
        let rest = (rest.floor > 0 && !zones.is_empty()).then_some(None);
        Table::new(columns, self.zones_in_order().into_iter().map(Some).chain(rest), most, row)
    }

    /// For each zone that falls short: why, and what would mend it.
    pub fn shortfalls(self) -> Vec<String> {
        self.answer.shortfalls.iter().map(|shortfall| shortfall.in_words() + ".").collect()
    }

    /// What each requirement adds to the price, if that was asked for.
    pub fn savings(self, most: usize) -> Table {
        let row = |saving: &Saving| {
            let saves = match self.money() {
                _ if saving.saves == Cents(0) => "nothing".into(),
                Some(money) => money.amount(saving.saves),
                None => counted(saving.saves.0 / Cents::ONE.0, "camera"),
            };
            [
                Entry::new(&saving.name),
                Entry::new(saves),
                Entry::of((!saving.proven).then_some("found, not proven")),
            ]
        };
        Table::new(
            [text("Requirement"), number("Dropping it saves"), text("")],
            self.answer.savings.iter(),
            most,
            row,
        )
    }

    /// The angles and the heights that count, where they are a zone's own.
    fn limits(self, demand: &Demand) -> String {
        let mut targets = Vec::from(demand.targets.map(|target| self.plan.frame().height_in_words(target)));
        targets.dedup();
        let steepness = match demand.down {
            [-90.0, 90.0] => None,
            [least, most] if least == -most => Some(format!("at most {} steep", degrees(most))),
            [least, most] => Some(format!("from {} to {} steep", degrees(least), degrees(most))),
        };
        let has_heights = self.plan.has_heights();
        let limits = [
            (has_heights && demand.targets != self.plan.field.demands[0].targets)
                .then(|| format!("{} above the floor", targets.join(" and "))),
            demand.facing.map(|_| format!("within {} of head-on", degrees(demand.side))),
            steepness.filter(|_| has_heights),
            (demand.weight != 1).then(|| format!("weight {}", demand.weight)),
        ];
        Vec::from_iter(limits.into_iter().flatten()).join(", ")
    }
}

impl ZoneTally {
    /// The share that is watched.
    pub(in crate::cameras::show) fn in_words(self) -> String {
        let Self { floor, blind, .. } = self;
        if floor == 0 { "not counted".into() } else { format!("{:.1}%", percent_watched(blind, floor)) }
    }
}

/// What the pictures of a zone are good for, in a customer's words.
fn purpose(demand: &Demand, task: Option<&str>, has_heights: bool) -> String {
    let level = LEVELS_2014.iter().rposition(|&(_, density, _)| density <= demand.need);
    let what = match (task, level) {
        (Some("face"), Some(3)) => "identify faces",
        (Some("plate"), Some(3)) => "read number plates",
        (Some("counter"), _) if has_heights && demand.down[0] > 0.0 => "see the counter from above",
        (_, Some(1)) => "follow what people do",
        (_, Some(level)) => LEVELS_2014[level].2,
        (_, None) => "keep in view",
    };
    let front = if demand.facing.is_some() { ", from the front" } else { "" };
    let views = if demand.views > 1 { format!(", with {} cameras", demand.views) } else { String::new() };
    capital(what) + front + &views
}
