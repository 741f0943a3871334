//! The options of one post: a camera that is there, or a mount for a new one.

use super::unit::Unit;
use super::useful::{among_all, among_neighbours};
use crate::cameras::job::Offer;
use crate::cameras::model::pose::Sweep;
use crate::cameras::model::{Camera, Pose};
use crate::cameras::sight::lookout::Lookout;
use crate::cameras::sight::poses::sweeps;
use crate::engines::placement::Run;
use crate::engines::runtime::Monitor;
use crate::lists::Lists;

/// So many models are tried even after a stop. The first views of each new lens take long.
const SURE_MODELS: usize = 4;

/// What takes one option at most.
#[derive(Clone, Copy)]
pub(super) enum Post {
    Camera(usize),
    Mount(usize),
}

/// What an option stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pick {
    /// One of the plan's cameras. Its first option is the pose that it takes if nothing speaks for another.
    Aim {
        camera: usize,
        pose: Pose,
    },
    New {
        mount: usize,
        model: usize,
        pose: Pose,
    },
    /// A matrix's camera, from 0.
    Column(usize),
}

/// Options, each with its cost, and their views.
#[derive(Default)]
pub(super) struct Found {
    pub picks: Vec<(Pick, u64)>,
    pub views: Lists<Run>,
    /// Whether a stop came before all the models were tried.
    pub is_cut: bool,
}

impl Found {
    fn push(&mut self, pick: Pick, cost: u64, view: &[Run]) {
        self.picks.push((pick, cost));
        self.views.push(view.iter().copied());
    }

    /// Without those that another beats, unless they are among the first `spared`.
    fn thinned(self, spared: usize) -> Self {
        let (is_kept, mut kept) =
            (among_all(&self.views, |at| self.picks[at].1), Self { is_cut: self.is_cut, ..Self::default() });
        for (at, &(pick, cost)) in self.picks.iter().enumerate().filter(|&(at, _)| at < spared || is_kept[at])
        {
            kept.push(pick, cost, &self.views[at]);
        }
        kept
    }
}

impl Post {
    pub fn options(self, offer: &Offer, unit: Unit, lookout: &mut Lookout<'_>, monitor: &Monitor) -> Found {
        let (found, spared) = match self {
            Self::Camera(camera) => aims(offer, camera, lookout),
            Self::Mount(mount) => (purchases(offer, mount, unit, lookout, monitor), 0),
        };
        // On a flat plan few views lie inside any but a neighbour's.
        if offer.plan.has_heights() { found.thinned(spared) } else { found }
    }
}

/// The poses that take no turn come first, and are all kept, since each turn is a trip up a ladder.
fn aims(offer: &Offer, index: usize, lookout: &mut Lookout<'_>) -> (Found, usize) {
    let (camera, mut found, mut spared) = (&offer.plan.cameras()[index], Found::default(), 0);
    let sweeps = lookout.allowed(camera, sweeps(&offer.plan.field, camera));
    for (sweep, is_allowed) in sweeps.iter().filter(|(_, is_allowed)| is_allowed.contains(&true)) {
        let views = lookout.views(camera, *sweep);
        let is_turn = |at: usize| is_allowed[at] && !camera.is_today(sweep.pose(at).heading);
        let poses = if sweep.count == 1 { vec![0] } else { among_neighbours(views, is_turn) };
        poses
            .into_iter()
            .for_each(|at| found.push(Pick::Aim { camera: index, pose: sweep.pose(at) }, 0, &views[at]));
        spared += usize::from(sweep.count == 1 && camera.is_today(sweep.first.heading));
    }
    if found.picks.is_empty() {
        found.push(Pick::Aim { camera: index, pose: first_allowed(&sweeps) }, 0, &[]);
    }
    (found, spared)
}

pub(super) fn first_allowed(sweeps: &[(Sweep, Vec<bool>)]) -> Pose {
    let mut poses = sweeps.iter().flat_map(|(sweep, is_allowed)| sweep.poses().zip(is_allowed));
    poses.find(|(_, is_allowed)| **is_allowed).expect("some pose shows the fewest").0
}

fn purchases(offer: &Offer, mount: usize, unit: Unit, lookout: &mut Lookout<'_>, monitor: &Monitor) -> Found {
    let cameras = (0..offer.models.len()).map(|model| offer.camera(mount, model));
    let cameras: Vec<(Vec<Sweep>, Camera)> =
        cameras.map(|camera| (sweeps(&offer.plan.field, &camera), camera)).collect();
    let lenses =
        cameras.iter().flat_map(|(sweeps, camera)| sweeps.iter().map(move |sweep| (camera, sweep.first)));
    lookout.go(offer.mounts[mount].spot, lenses);
    let mut found = Found::default();
    if lookout.sees_nothing() {
        return found;
    }
    for (model, (sweeps, camera)) in cameras.iter().enumerate() {
        if model >= SURE_MODELS && monitor.stopped() {
            return Found { is_cut: true, ..found };
        }
        let cost = unit.cost(offer.price(mount, model).total());
        for &sweep in sweeps {
            let shown = lookout.private(camera, sweep);
            if shown.contains(&0) {
                let views = lookout.views(camera, sweep);
                for at in among_neighbours(views, |at| shown[at] == 0) {
                    found.push(Pick::New { mount, model, pose: sweep.pose(at) }, cost, &views[at]);
                }
            }
        }
    }
    found
}
