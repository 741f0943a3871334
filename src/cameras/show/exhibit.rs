//! What every picture and document is made from.

use super::tables::Work;
use crate::cameras::answer::{Answer, Design};
use crate::cameras::model::{Goal, Properties, Role};
use crate::cameras::plan::Plan;
use crate::cameras::sight::survey::percent_watched;
use crate::words::{counted, listed};

/// An answer that has a plan.
#[derive(Clone, Copy)]
pub(crate) struct Exhibit<'a> {
    pub answer: &'a Answer,
    pub design: &'a Design,
    pub plan: &'a Plan,
}

impl<'a> Exhibit<'a> {
    pub fn of(answer: &'a Answer) -> Option<Self> {
        answer.design().map(|design| Self { answer, design, plan: &design.plan })
    }

    pub(super) fn is_placed(self) -> bool {
        self.answer.job.goal != Goal::Aim
    }

    /// A placement's mounts, models and poses. They are too long for a picture's title.
    pub(super) fn scope(self) -> Option<String> {
        self.is_placed().then(|| self.answer.job.scope())
    }

    /// All the names that a picture may hold, so that fonts can be found for them.
    pub(super) fn user_text(self) -> String {
        let site = &self.plan.site;
        let areas = [Role::Zone, Role::Private, Role::Rack].into_iter().flat_map(|role| site.features(role));
        let named = areas
            .map(|it| &it.properties)
            .chain(&site.levels)
            .chain(site.cameras.iter().map(|it| &it.properties));
        named
            .flat_map(|it: &Properties| [it.name(), it.model()])
            .chain([site.quote.currency()])
            .flatten()
            .collect()
    }

    /// How much of the floor is watched, and was before.
    pub fn coverage_in_words(self) -> String {
        let whole = self.design.survey().whole;
        let share = |blind: u64| percent_watched(blind, whole.floor.weight);
        let (area, weighted) =
            (percent_watched(whole.blind.cells, whole.floor.cells), share(whole.blind.weight));
        let today =
            self.answer.before.map_or(String::new(), |it| format!(", against {:.1}% today", share(it)));
        match self.plan.is_weighted() {
            true => format!(
                "{area:.1}% of the floor is watched. By the weight of each part that is {weighted:.1}%{today}."
            ),
            false => format!("{area:.1}% of the floor is watched{today}."),
        }
    }

    /// Whether any private area is in a picture, if there are any.
    pub fn privacy_in_words(self) -> Option<String> {
        let cameras = self.plan.has_private_areas().then_some(0..self.answer.count())?;
        let must_mask = |&camera: &usize| {
            !(self.design.areas_shown(camera).is_empty() && self.design.masks(camera).is_empty())
        };
        let has_note = |kind| self.plan.notes.iter().any(|note| note.kind() == kind);
        Some(match cameras.filter(must_mask).count() {
            0 if has_note("unchecked-private") => "Not every private area could be checked.".into(),
            0 if has_note("cut-feature") => {
                "No camera sees into a private area, as far as the plan reaches.".into()
            }
            0 => "No camera sees into a private area.".into(),
            count => format!("{} can see into a private area, and must be masked.", counted(count, "camera")),
        })
    }

    /// What is to be done to how many cameras.
    pub fn work_in_words(self) -> String {
        let parts = [
            (Work::New, "new camera", ["is to be fitted", "are to be fitted"]),
            (Work::Aim, "installed camera", ["is to be re-aimed", "are to be re-aimed"]),
            (
                Work::Check,
                "installed camera",
                ["keeps its heading but is to be checked", "keep their headings but are to be checked"],
            ),
            (Work::Stays, "installed camera", ["stays as it is", "stay as they are"]),
        ];
        let clause = |(work, noun, verbs): (Work, &str, [&str; 2])| match self.count(work) {
            0 => None,
            count => Some(format!("{} {}", counted(count, noun), verbs[usize::from(count > 1)])),
        };
        match self.answer.count() {
            0 => "There are no cameras.".into(),
            _ => listed(parts.into_iter().filter_map(clause)) + ".",
        }
    }
}
