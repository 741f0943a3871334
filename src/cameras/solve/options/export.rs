//! The options as a mixed-integer program.
//!
//! A binary for each option, of which each mount takes at most one; and for each set of cells that the
//! same options see, a variable that is 1 unless enough of them are taken.

use super::build::Options;
use super::posts::Pick;
use crate::Error;
use crate::cameras::job::Job;
use crate::cameras::model::Pose;
use crate::cameras::solve::lp::{Lp, Writer, unbuilt};
use crate::engines::placement::Goal;
use crate::engines::runtime::Monitor;

pub(crate) fn export(job: &Job, monitor: &Monitor) -> Result<Lp, Error> {
    let Options { model, picks, unit, goal, spent, census, .. } = Options::of(job, monitor)?;
    let (groups, seers) = census
        .is_none()
        .then(|| model.groups(monitor))
        .flatten()
        .ok_or_else(|| unbuilt(monitor.stopped()))?;
    let names: Vec<String> = picks.iter().map(|&pick| name(job, pick)).collect();
    let groups = || (1..).zip(&groups);
    let costs = model.costs().iter().zip(&names).map(|(&cost, name)| format!("{} {name}", unit.cents(cost)));
    let blind = groups().map(|(number, group)| format!("{} blind{number}", group.weight));
    let nothing = || ["0 constant".to_owned()].into_iter();

    let mut lp = Writer::new(monitor);
    lp.comment(
        "gridmin cameras: newN_rR_cC_modelM_hD is 1 if mount N, at row R and column C, takes model M at a",
    );
    lp.comment("heading of D; camN_hD, if camera N turns there; blindK, if group K is blind. _tT is a tilt, _zZ a zoom.");
    match goal {
        Goal::Budget(budget) => {
            lp.minimise(0, blind)?;
            lp.row(
                "budget",
                nothing().chain(costs),
                format_args!("<= {}", unit.cents(budget.min(model.full_cost()))),
            )?;
        }
        Goal::Cover(most) => {
            lp.minimise(spent, costs)?;
            lp.row("cover", nothing().chain(blind), format_args!("<= {most}"))?;
        }
    }
    for (requirement, most) in (0..=u16::MAX).zip(model.specification.iter().flat_map(|it| &it.most_missed)) {
        let own = groups().filter(|(_, group)| group.requirement == Some(requirement));
        let misses = own.map(|(number, group)| format!("{} blind{number}", group.points));
        lp.row(
            format_args!("zone{}", u32::from(requirement) + 1),
            nothing().chain(misses),
            format_args!("<= {most}"),
        )?;
    }
    for (number, span) in (1..).zip(model.mount_spans().filter(|span| span.len() > 1)) {
        lp.row(format_args!("mount{number}"), &names[span], "<= 1")?;
    }
    for (number, group) in groups() {
        let options =
            group.seers.iter().flat_map(|&list| &seers[list as usize]).map(|&option| &names[option as usize]);
        let miss = format!("{} blind{number}", group.views);
        lp.row(
            format_args!("see{number}"),
            [&miss].into_iter().chain(options),
            format_args!(">= {}", group.views),
        )?;
    }
    // Half of two views is no view.
    let whole = groups().filter(|(_, group)| group.views > 1).map(|(number, _)| format!("blind{number}"));
    Ok(lp.finish(names.iter().cloned().chain(whole)))
}

fn name(job: &Job, pick: Pick) -> String {
    let offer = match (job.offer(), pick) {
        (_, Pick::Column(column)) => return format!("column{}", column + 1),
        (offer, _) => offer.expect("only a matrix has no offer"),
    };
    // A name may not hold a minus sign.
    let degrees = |angle: f64| ((angle * 1e6).round() / 1e6).to_string().replace('-', "m");
    let setting = |Pose { tilt, zoom, .. }, [narrowest, widest]: [f64; 2]| {
        let tilt = offer.plan.has_heights().then(|| format!("_t{}", degrees(tilt)));
        tilt.into_iter()
            .chain((narrowest < widest).then(|| format!("_z{}", degrees(zoom))))
            .collect::<String>()
    };
    match pick {
        Pick::New { mount, model, pose } => {
            let (at, rest) = (offer.mounts[mount].spot.position(), setting(pose, offer.models[model].lens()));
            format!(
                "new{}_r{}_c{}_model{}_h{}{rest}",
                mount + 1,
                at.row + 1,
                at.col + 1,
                model + 1,
                degrees(pose.heading)
            )
        }
        Pick::Aim { camera: number, pose } => {
            let camera = &offer.plan.cameras()[number];
            let heading = if camera.is_today(pose.heading) {
                "today".into()
            } else {
                format!("h{}", degrees(pose.heading))
            };
            format!("cam{}_{heading}{}", number + 1, setting(pose, camera.lens()))
        }
        Pick::Column(_) => unreachable!("it is named above"),
    }
}
