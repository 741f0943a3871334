//! A solution drawn on its board, and the quiet patterns of a board.

use super::analyze::Analysis;
use super::board::{Board, Goal};
use super::rows;
use super::solution::Solution;
use crate::draw::{Badge, Ground, Panel, Scene, Swatch, Tile};
use crate::words::{counted, grouped};
use crate::{Cell, Picture, Status};

const HOLE: Tile = Tile::Ground(Ground::Bare);
const MOST_NAMES: usize = 60;
/// Quiet patterns are drawn up to this many, and about this many cells together.
const MOST_QUIET: usize = 16;
const QUIET_CELLS: usize = 2_000_000;

/// Draws the lights, and on them the presses or the witness that there is no solution.
pub fn picture(board: &Board, solution: &Solution) -> Picture {
    let is_wired = board.button_names().is_some();
    let badge = |cell: Cell| match (solution.presses(cell).filter(|_| !is_wired), solution.witness(cell)) {
        (Some(count @ 1..), _) => Badge::Press(count),
        (_, Some(weight @ 1..)) => Badge::Weight(weight),
        _ => Badge::None,
    };
    let light = |state: Option<u8>, badge| state.map_or(HOLE, |state| Tile::Light { state, badge });
    let mut panels = vec![Panel::of_lights(board.size(), |cell| light(board.state(cell), badge(cell)))];
    let mut footnotes: Vec<String> =
        solution.reason().map(|reason| format!("Why: {reason}.")).into_iter().collect();
    match board.goal {
        Goal::Everywhere(0) => {}
        Goal::Everywhere(_) if board.states() == 2 => {
            footnotes.push("The target is to have every light on.".into())
        }
        Goal::Everywhere(state) => footnotes.push(format!("The target is to have every light at {state}.")),
        Goal::Each(_) => {
            let target = Panel::of_lights(board.size(), |cell| light(board.target(cell), Badge::None));
            panels = vec![panels.remove(0).captioned("Board"), target.captioned("Target")];
        }
    }
    if let Some(names) = board.button_names().filter(|_| solution.value() > 0) {
        footnotes.push(format!("Press: {}.", button_list(names, solution.pressed())));
    }

    let mut legend = state_legend(board.states());
    let more_states = board.states() > 2;
    legend.extend(match solution.status() {
        Status::Unsolvable if more_states => Some(badge_entry(Badge::Weight(1), "marked, with its weight")),
        Status::Unsolvable => Some(badge_entry(Badge::Weight(1), "marked")),
        _ if is_wired => None,
        _ => Some(press_entry(board.states())),
    });
    Picture::new(Scene { title: title(solution), panels, legend, footnotes, states: board.states() })
}

/// Draws the first of an analysis's quiet patterns: presses that together change nothing.
pub fn quiet_picture(analysis: &Analysis) -> Picture {
    let size = analysis.size();
    let most = (QUIET_CELLS / size.rows.max(size.cols).saturating_pow(2)).clamp(1, MOST_QUIET);
    let (patterns, count) = (&analysis.quiet[..analysis.quiet.len().min(most)], analysis.generator_count());
    let mut scene = Scene { states: analysis.states(), ..Scene::default() };
    scene.title = match patterns.len() {
        _ if count == 0 => format!("{size}: no presses leave the board as it was"),
        shown if shown == count => format!("{size}: {}", counted(count, "quiet pattern")),
        shown => format!("{size}: {shown} of {}", counted(count, "quiet pattern")),
    };
    for (number, pattern) in (1..).zip(patterns) {
        if let Some(names) = &analysis.button_names {
            scene
                .footnotes
                .push(format!("Pattern {number}: {}.", button_list(names, rows::nonzero(pattern))));
            continue;
        }
        let panel = Panel::of_lights(size, |cell| pattern.get(cell).map_or(HOLE, Tile::Button));
        scene.panels.push(panel.captioned(format!("Pattern {number}")));
        scene.legend = vec![(Swatch::Tile(Tile::Button(1)), press_entry(analysis.states()).1)];
    }
    if count > 0 {
        scene.footnotes.push("Each leaves the board as it was, and so does any sum of them.".into());
    }
    Picture::new(scene)
}

fn title(solution: &Solution) -> String {
    let presses = counted(solution.value(), "press");
    match solution.status() {
        Status::Optimal => format!("{presses} (proven fewest)"),
        Status::Stopped => {
            format!("{presses} (not proven: the bound is {})", grouped(solution.bound() as u64))
        }
        Status::Unsolvable => "No solution".into(),
    }
}

/// Wired buttons have no place on the board, so they are listed.
fn button_list(names: &[String], mut presses: impl Iterator<Item = (Cell, u8)>) -> String {
    let entry = |(button, count): (Cell, u8)| match count {
        1 => names[button.col].clone(),
        _ => format!("{} ×{count}", names[button.col]),
    };
    let mut list: Vec<String> = presses.by_ref().take(MOST_NAMES).map(entry).collect();
    let rest = presses.count();
    list.extend((rest > 0).then(|| format!("and {rest} more")));
    list.join(", ")
}

fn state_legend(states: u8) -> Vec<(Swatch, String)> {
    let entry = |state, name: &str| (Swatch::Tile(Tile::Light { state, badge: Badge::None }), name.into());
    vec![entry(1, if states == 2 { "on" } else { "on, with its state" }), entry(0, "off")]
}

fn press_entry(states: u8) -> (Swatch, String) {
    match states {
        2 => badge_entry(Badge::Press(1), "press"),
        _ => badge_entry(Badge::Press(2), "press, so many times"),
    }
}

fn badge_entry(badge: Badge, name: &str) -> (Swatch, String) {
    (Swatch::Tile(Tile::Light { state: 0, badge }), name.into())
}
