//! What every figure in a report rests on, in plain words.

use super::Report;
use crate::cameras::model::Kind;
use crate::cameras::model::frame::FOOT;
use crate::words::counted;

impl Report<'_> {
    pub(super) fn assumptions(&self) -> Vec<String> {
        let (plan, answer) = (self.exhibit.plan, self.exhibit.answer);
        let (field, frame, cameras, has_heights) =
            (&plan.field, plan.frame(), plan.cameras(), plan.has_heights());
        let squares = match frame.metres_per_cell() {
            Some(side) if frame.is_in_feet => {
                format!("squares of {} inches", (side / FOOT * 120.0).round() / 10.0)
            }
            Some(side) => format!("squares of {} cm", (side * 1e4).round() / 100.0),
            None => "cells".into(),
        };
        let mut targets = Vec::from(field.demands[0].targets.map(|target| frame.height_in_words(target)));
        targets.dedup();
        let own = field.demands.iter().any(|demand| demand.targets != field.demands[0].targets);
        let seen = match has_heights {
            true => format!(
                "the points {} above its centre{}. The floor itself, and a person's feet, may be out of sight",
                targets.join(" and "),
                if own { ", or the height that its zone asks for" } else { "" }
            ),
            false => "its centre".into(),
        };
        let need = match field.demands[0].need {
            0.0 if field.has_need() => "Where no sharpness is asked, floor counts as watched however small a person would look there.".into(),
            0.0 => "No sharpness is asked: floor counts as watched however small a person would look there.".into(),
            need => format!("Floor counts as watched only at {} or more, unless its zone asks otherwise.", frame.density_in_words(need)),
        };
        let cones = cameras.iter().filter(|it| matches!(it.kind, Kind::Cone { .. }));
        let endless = cones.clone().filter(|it| it.range().is_none()).count();
        let untilted =
            cones.filter(|it| it.heading().is_some() && it.tilt().is_none() && it.lens()[1] < 360.0).count();
        let margin = plan.site.settings.margin();
        let sentences = [
            (plan.site.settings.is_traced(), "The walls were traced from a drawing by a program, as a first guess. Every figure depends on them: compare them with the building.".into()),
            (has_heights, "The building is as drawn. Walls block the view, and shelves, counters and fences block it up to their height. People, vehicles, closed doors, signs and plants are not taken into account.".into()),
            (!has_heights, "The plan is flat. Walls block the view at every height, and nothing else does: mounting height, tilt, people, closed doors and stock that moves are not taken into account.".into()),
            (frame.levels > 1, "A camera watches only its own level.".into()),
            (true, format!("The floor is checked in {squares}. One is watched if a camera has, within its picture and its range, a clear view of {seen}.")),
            (true, need),
            (endless > 0 && field.demands[0].need == 0.0, format!("No range is given for {}, so distance does not limit that view.", counted(endless, "camera"))),
            (cameras.iter().any(|it| it.pixels().is_some()), "Sharpness is worked out from the lens, its pixels and the distance. Darkness, glare, movement and compression make a real picture worse.".into()),
            (has_heights, "Each camera hangs at the height and the aim in the fitter's schedule.".to_owned() + &if margin > 0.0 {
                format!(" The outer {margin}% of its picture, at each edge, is not counted, to allow for a small error in aiming.")
            } else {
                String::new()
            }),
            (has_heights && untilted > 0 && (answer.before.is_some() || answer.proof.is_none()), format!("Today's tilt is not known for {}, so the usual one is taken for it.", counted(untilted, "camera"))),
            (plan.has_private_areas() && has_heights, format!("A private area is checked on the ground, at {} and at {}, from any distance. Other heights, such as an upper window, are not checked.", frame.height_in_words(1.0), frame.height_in_words(2.0))),
            (plan.has_private_areas() && !has_heights, "A camera is taken to show a private area at any distance, beyond its range too.".into()),
            (field.masked.contains(&true), "A mask also hides whatever stands before its private area. That floor is not counted as watched.".into()),
            (answer.prices().any(|it| it.cable_m > 0), "Cable is measured at right angles to the nearest rack, with the camera's height and a tenth to spare. The real route may be longer.".into()),
            (answer.prices().count() > 0 && answer.quote().is_some_and(|it| it.storage_tb.is_some()), "Storage is for recording day and night at each model's stated rate.".into()),
        ];
        let doubts = plan.notes.iter().filter(|note| {
            matches!(
                note.kind(),
                "moved-unsure" | "idle-feature" | "cut-feature" | "unchecked-private" | "drawing"
            )
        });
        let doubts = doubts.map(|note| format!("In reading the plan: {}.", note.text()));
        sentences.into_iter().filter(|it| it.0).map(|it| it.1).chain(doubts).collect()
    }
}
