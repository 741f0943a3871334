//! A job as the engine's model, with an option for each mount, model and pose that could be of use.

use super::census::{Census, Tally};
use super::posts::{Found, Pick, Post};
use super::unit::Unit;
use crate::Error;
use crate::cameras::formats::matrix::Matrix;
use crate::cameras::job::{Job, Offer, Subject};
use crate::cameras::model::demand::most_blind;
use crate::cameras::model::{Camera, Cents, Goal, Pose};
use crate::cameras::plan::Plan;
use crate::cameras::sight::frustum::Tables;
use crate::cameras::sight::lookout::Lookout;
use crate::cameras::sight::points::Points;
use crate::cameras::sight::poses::sweeps;
use crate::cameras::sight::survey::{Survey, worth_beside};
use crate::engines::placement::{self, Model, Run, Specification};
use crate::engines::runtime::Monitor;
use crate::words::grouped;

/// Posts are looked from in batches of up to this many, a few to each task.
const BATCH: usize = 256;
const TASK: usize = 8;
/// The mounts are taken in so many passes, so that any that fit in time and memory are spread evenly.
const PASSES: usize = 16;
/// What a cell or a point, and a matrix's column, come to in the model and the engine.
const POINT_BYTES: u64 = 40;
const COLUMN_BYTES: u64 = 140;
/// A low memory limit shortens the search, and refuses no job that would fit this one.
const LEAST_MEMORY: usize = 256 << 20;

pub(super) struct Options {
    pub model: Model,
    pub picks: Vec<Pick>,
    pub unit: Unit,
    pub goal: placement::Goal,
    /// What the pinned cameras have used of the goal: their cost, or under a count 1 each.
    pub spent: Cents,
    /// For each of the plan's cameras, its one pose if it has no choice. What those watch is not in the model.
    pub fixed: Vec<Option<Pose>>,
    /// Set if time or memory ran out before the model had every option. Then its bounds do not hold.
    pub census: Option<Census>,
}

impl Options {
    /// Refuses a job whose model would be far past the memory limit before it had any view.
    pub fn of(job: &Job, monitor: &Monitor) -> Result<Self, Error> {
        let (points, columns, help) = match &job.subject {
            Subject::Plan(offer) => (offer.plan.size().area(), 0, "use larger cells"),
            Subject::Matrix(matrix) => (matrix.seers.len(), matrix.costs.len(), "split it into parts"),
        };
        let needed = points as u64 * POINT_BYTES + columns as u64 * COLUMN_BYTES;
        if needed > 2 * monitor.memory_limit().max(LEAST_MEMORY) as u64 {
            let message =
                format!("this job takes about {} MB before its search starts", grouped(needed >> 20));
            let help = format!("{help}, or raise the memory limit to half of that");
            return Err(Error::new(message).with_help(help).of_kind("limit"));
        }
        Ok(match &job.subject {
            Subject::Plan(offer) => Self::of_offer(offer, job.goal, monitor),
            Subject::Matrix(matrix) => Self::of_matrix(matrix, job.goal),
        })
    }

    /// `floor` is the weight of all that counts, and `pinned` is how many cameras must be bought, for how much.
    fn empty(model: Model, floor: u64, goal: Goal, unit: Unit, pinned: (u64, Cents)) -> Self {
        let spent = if let Goal::Count(_) = goal { Cents::ONE.times(pinned.0) } else { pinned.1 };
        let goal = match goal {
            Goal::Count(count) => placement::Goal::Budget(count - pinned.0),
            Goal::Budget(budget) => placement::Goal::Budget(unit.cost(Cents(Cents::of(budget).0 - spent.0))),
            Goal::Aim => placement::Goal::Budget(0),
            Goal::Cover(percent) => placement::Goal::Cover(most_blind(percent, floor)),
            Goal::Meet => placement::Goal::Cover(floor),
        };
        Self { model, picks: Vec::new(), unit, goal, spent, fixed: Vec::new(), census: None }
    }

    fn of_matrix(matrix: &Matrix, goal: Goal) -> Self {
        // A heavy point is several in a row, which lengthens runs and adds none.
        let (mut weights, mut starts) = (Vec::new(), vec![0]);
        for weight in (0..matrix.seers.len()).map(|point| matrix.weight(point)) {
            weights.extend((0..weight).step_by(255).map(|before| (weight - before).min(255) as u8));
            starts.push(weights.len() as u32);
        }
        let unit = Unit::of(goal, matrix.costs.iter().copied());
        let mut options = Self::empty(Model::new(weights), matrix.floor(), goal, unit, Default::default());
        let (views, mut runs) = (matrix.seers.transposed(matrix.costs.len()), Vec::new());
        let mut columns: Vec<usize> = (0..views.len()).collect();
        columns.sort_by_key(|&column| matrix.mount(column));
        for (mount, columns) in columns.chunk_by(|&a, &b| matrix.mount(a) == matrix.mount(b)).enumerate() {
            for &column in columns {
                let run =
                    |&point: &u32| Run { start: starts[point as usize], end: starts[point as usize + 1] };
                runs.clear();
                runs.extend(views[column].iter().map(run).filter(|run| run.start < run.end));
                Run::unite(&mut runs);
                options.model.push(mount, unit.cost(matrix.costs[column]), &runs);
                options.picks.push(Pick::Column(column));
            }
        }
        options
    }

    pub fn of_offer(offer: &Offer, goal: Goal, monitor: &Monitor) -> Self {
        let plan = &offer.plan;
        let only_pose = |camera: &Camera| match sweeps(&plan.field, camera)[..] {
            [sweep] if sweep.count == 1 => Some(sweep.first),
            _ => None,
        };
        let fixed: Vec<Option<Pose>> = plan.cameras().iter().map(only_pose).collect();
        let (model, points, floor) = points(plan, &fixed, goal);
        // A price is its model's part and its mount's, so the first row and column of prices span them all.
        let firsts = (0..offer.models.len())
            .map(|model| (0, model))
            .chain((0..offer.mounts.len()).map(|mount| (mount, 0)));
        let prices = firsts
            .filter(|_| !offer.mounts.is_empty())
            .map(|(mount, model)| offer.price(mount, model).total());
        let mut options = Self::empty(model, floor, goal, Unit::of(goal, prices), offer.pinned());

        let turning = (0..fixed.len()).filter(|&camera| fixed[camera].is_none());
        let spread = (0..PASSES).map(|pass| pass.reverse_bits() >> (usize::BITS - PASSES.ilog2()));
        let mounts = spread.flat_map(|first| (first..offer.mounts.len()).step_by(PASSES));
        let posts: Vec<Post> = turning.map(Post::Camera).chain(mounts.map(Post::Mount)).collect();
        options.census = options.add(offer, &points, &posts, monitor);
        Self { fixed, ..options }
    }

    /// Adds the posts' options for as long as time and memory last. If that is not all, it returns the census.
    fn add(&mut self, offer: &Offer, points: &Points, posts: &[Post], monitor: &Monitor) -> Option<Census> {
        let (room, mut pace, tables) = (monitor.memory_limit() / 3, monitor.pace(), Tables::default());
        let (mut tally, unit, has_heights) = (Tally::new(&self.model), self.unit, offer.plan.has_heights());
        // With heights one post is work enough for a task, and a stop is seen sooner.
        let (task, most) = if has_heights { (1, 8 * monitor.threads().max(2)) } else { (TASK, BATCH) };
        let (mut done, mut largest, mut is_whole) = (0, 0, true);
        while done < posts.len() {
            let first = if has_heights && room > 1 << 26 { 4 } else { 1 };
            let count = (room / 4).checked_div(largest).unwrap_or(first).clamp(1, most.min(done + TASK));
            let batch = &posts[done..posts.len().min(done + count)];
            let is_large =
                if has_heights { self.model.points() > 2000 } else { largest * batch.len() > 1 << 16 };
            let found =
                monitor.team(batch.len() > task && is_large).map(batch.chunks(task).collect(), |posts| {
                    let mut lookout = Lookout::new(&offer.plan.field, points, &tables);
                    (
                        posts
                            .iter()
                            .map(|post| post.options(offer, unit, &mut lookout, monitor))
                            .collect::<Vec<_>>(),
                        lookout.work,
                    )
                });
            let mut work = found.iter().map(|(_, work)| work).sum();
            let is_cut = found.iter().flat_map(|(found, _)| found).any(|found| found.is_cut);
            for Found { picks, views, .. } in found.into_iter().flat_map(|(found, _)| found) {
                (largest, work) = (largest.max(views.bytes()), work + views.bytes());
                is_whole &= self.model.options() + picks.len() <= Model::MOST_OPTIONS
                    && (done == 0 || self.model.view_bytes() + views.bytes() <= room);
                tally.add(&self.model, picks.iter().map(|&(_, cost)| cost).zip(views.iter()));
                for ((pick, cost), view) in picks.into_iter().zip(views.iter()).filter(|_| is_whole) {
                    self.model.push(done, cost, view);
                    self.picks.push(pick);
                }
                done += 1;
            }
            if is_cut || pace.stopped_after(work) && done < posts.len() {
                return Some(Census::NOTHING);
            }
        }
        (!is_whole).then(|| tally.census(&self.model))
    }
}

/// A model with no options yet, of the cells that the fixed cameras leave to be watched; their numbers; and
/// the weight of all cells that count.
fn points(plan: &Plan, fixed: &[Option<Pose>], goal: Goal) -> (Model, Points, u64) {
    let (field, size) = (&plan.field, plan.field.size());
    let worth = if goal == Goal::Aim { worth_beside(field, plan.cameras()) } else { field.worth() };
    let (cameras, poses): (Vec<Camera>, Vec<Pose>) = plan
        .cameras()
        .iter()
        .zip(fixed)
        .filter_map(|(camera, pose)| Some((camera.clone(), (*pose)?)))
        .unzip();
    let Survey { worth, watchers, whole, zones, .. } = Survey::new(field, &cameras, &poses, worth);

    let binds = goal != Goal::Aim && field.has_requirements();
    let views = |cell| field.demand(cell).views.saturating_sub(watchers[cell]);
    let is_point = |&cell: &_| (worth[cell] > 0 || binds && field.is_required(cell)) && views(cell) > 0;
    let points = || size.cells().filter(is_point);
    let specification = (binds || field.demands.iter().any(|demand| demand.views > 1)).then(|| {
        let (mut numbers, mut most_missed) = (vec![None; field.demands.len()], Vec::new());
        for ((number, demand), zone) in numbers.iter_mut().zip(&field.demands).skip(1).zip(zones) {
            if let Some(percent) = demand.cover.filter(|_| binds) {
                *number = Some(most_missed.len() as u16);
                most_missed.push(most_blind(percent, zone.floor));
            }
        }
        let requirements = points().map(|cell| numbers[field.zone(cell)]).collect();
        Specification { views: points().map(views).collect(), requirements, most_missed }
    });
    let model = Model::specified(points().map(|cell| worth[cell]).collect(), specification);
    (model, Points::of(size.cells().map(|cell| is_point(&cell))), whole.floor.weight)
}
