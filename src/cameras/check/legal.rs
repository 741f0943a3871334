//! Whether a camera may take the pose that an answer gives it.

use std::collections::BTreeSet;

use super::claim::Claim;
use super::replay::{Replay, TURNS, angle};
use crate::cameras::model::pose::Sweep;
use crate::cameras::model::{Camera, Kind, Pose};
use crate::cameras::sight::poses::sweeps;
use crate::words::counted;

const WAYS: [&str; 4] = ["up", "right", "down", "left"];
/// How far an angle in an answer may be from a legal one, since other programs print fewer digits.
const SLACK: f64 = 1e-6;

/// The pose, or what is wrong with it in words that follow the camera's name. A new camera may show no
/// private cell, and an old one no more than it must.
pub(super) fn legal_pose(
    replay: &Replay<'_>,
    camera: &Camera,
    claim: &Claim,
    is_new: bool,
) -> Result<Pose, String> {
    let tried = || sweeps(replay.field, camera);
    let pose = match camera.kind {
        Kind::Ray(number) => camera.flat_pose(legal_turn(camera, number, claim)?),
        Kind::Cone { .. } => cone_pose(camera, claim, &tried())?,
    };
    if let Some((own, said)) =
        camera.height().zip(claim.height_m).filter(|(own, said)| (own - said).abs() > SLACK)
    {
        return Err(format!("hangs at {own} m, not {said}"));
    }
    if replay.field.private.is_none() {
        return Ok(pose);
    }
    let private = replay.private_in_sight(camera);
    let shown = replay.private_shown(&private, camera, pose);
    let cells = counted(shown, "private cell");
    let shows_fewer = |&other: &Pose| replay.private_shown(&private, camera, other) < shown;
    match shown {
        0 => Ok(pose),
        _ if is_new => Err(format!("shows {cells}")),
        _ => match tried().into_iter().flat_map(Sweep::poses).find(shows_fewer) {
            Some(Pose { heading, tilt, .. }) if camera.height().is_some() => {
                Err(format!("shows {cells}, but fewer at {heading}° with a tilt of {tilt}°"))
            }
            Some(Pose { heading, .. }) => {
                Err(format!("shows {cells} at {}°, but fewer at {heading}°", pose.heading))
            }
            None => Ok(pose),
        },
    }
}

/// The heading at which a ray camera looks as claimed.
fn legal_turn(camera: &Camera, number: u8, claim: &Claim) -> Result<f64, String> {
    if let Some(claimed) = claim.r#type.filter(|&claimed| claimed != i64::from(number)) {
        return Err(format!("is of type {number}, not {claimed}"));
    }
    let words = claim.looks.as_ref().ok_or("has no `looks`")?;
    let ways: Option<BTreeSet<usize>> =
        words.iter().map(|word| WAYS.iter().position(|way| way == word)).collect();
    let pose = |turn: usize| TURNS[usize::from(number) - 1].iter().map(|ray| (ray + turn) % 4).collect();
    let ways = ways.filter(|ways| ways.len() == words.len());
    let looks_so = |&turn: &usize| ways == Some(pose(turn));
    match ((0..4).find(looks_so), camera.heading()) {
        (_, Some(today)) if camera.is_locked() && !looks_so(&(today as usize / 90)) => {
            Err(format!("is locked at {today}°, and cannot look {words:?}"))
        }
        (Some(turn), _) => Ok(90.0 * turn as f64),
        (None, _) => Err(format!("is of type {number}, and cannot look {words:?}")),
    }
}

/// A tilt or a zoom must be a locked one or a listed one. Where there is neither, any that the camera can be
/// set to will do.
fn cone_pose(camera: &Camera, claim: &Claim, tried: &[Sweep]) -> Result<Pose, String> {
    let (given, [narrowest, widest]) = (&camera.properties, camera.lens());
    let setting = |name: &str,
                   said: Option<f64>,
                   today: Option<f64>,
                   listed: Option<&[f64]>,
                   [least, most]: [f64; 2]| {
        let only = today.filter(|_| given.is_locked());
        let said = said.or(only).or((least == most).then_some(least)).ok_or(format!("has no `{name}`"))?;
        let mut legal =
            today.into_iter().chain(listed.filter(|_| only.is_none()).into_iter().flatten().copied());
        let is_free = only.is_none() && listed.is_none() && (least..=most).contains(&said);
        legal
            .find(|it| (it - said).abs() <= SLACK)
            .or(is_free.then_some(said))
            .ok_or(format!("cannot {name} to {said}°"))
    };
    let zoom = setting("zoom", claim.zoom, given.zoom(), given.zooms(), [narrowest, widest])?;
    let tilt = match camera.height() {
        Some(_) if zoom < 360.0 => setting("tilt", claim.tilt, given.tilt(), given.tilts(), [-90.0, 90.0])?,
        _ => tried[0].first.tilt,
    };
    let said = claim.heading.ok_or("has no `heading`")?;
    let count = tried.iter().map(|sweep| sweep.count).max().unwrap_or(0);
    // A fisheye sees the same at any heading.
    let is_any = zoom == 360.0 && !camera.is_locked();
    let mut headings = tried.iter().flat_map(|sweep| sweep.poses()).map(|pose| pose.heading);
    let heading =
        headings.find(|&legal| is_any || angle(legal, said) <= SLACK).ok_or_else(|| {
            match camera.is_locked() {
                true => format!("is locked, and cannot turn to {said}°"),
                false => format!("has {}, and {said}° is not among them", counted(count, "heading")),
            }
        })?;
    Ok(Pose { heading, tilt, zoom })
}
