//! A job, checked and ready to solve.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::beaten::take_beaten;
use super::choices::Choices;
use super::models::{Stock, stock};
use super::mounts::mounts;
use super::price::{Price, Tariff};
use crate::cameras::formats::list::LeftOut;
use crate::cameras::formats::matrix::Matrix;
use crate::cameras::model::site::model_name;
use crate::cameras::model::{Camera, Cents, Goal, Mount, Property, Spot};
use crate::cameras::plan::Plan;
use crate::cameras::sight::poses::sweeps;
use crate::engines::placement::Model;
use crate::words::counted;
use crate::{Error, Note};

/// A question for [`place`](crate::cameras::place).
#[derive(Debug, Clone)]
pub struct Job {
    pub(crate) subject: Subject,
    pub(crate) goal: Goal,
    pub(crate) has_curve: bool,
    pub(crate) has_savings: bool,
    notes: Vec<Note>,
}

#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Plan(Arc<Offer>),
    Matrix(Arc<Matrix>),
}

/// A plan with what may be put on it. Under [`Goal::Aim`] that is nothing.
#[derive(Debug, Clone)]
pub(crate) struct Offer {
    /// With only the cameras that stay.
    pub plan: Plan,
    /// Each is a camera at no spot yet. One with 0 headings has as many as suit its zoom.
    pub models: Vec<Camera>,
    /// The models that are not tried, since one of those beats each.
    pub beaten: Vec<Camera>,
    /// The rows of the price list that could not be used.
    pub left_out: Vec<LeftOut>,
    pub mounts: Vec<Mount>,
    /// How the mounts came about, in words that follow their number.
    pub origin: String,
    pub tariff: Tariff,
}

impl Job {
    /// Places cameras on a plan. Those that it has are aimed unless locked, and cost nothing unless they are
    /// `placed`. A placed one is replaced, unless it is `pinned` or `locked`.
    ///
    /// # Errors
    ///
    /// If the goal or the spacing is out of range, a model or a mount is faulty, or the pinned cameras are
    /// past the goal by themselves.
    pub fn new(mut plan: Plan, goal: Goal, choices: &Choices) -> Result<Self, Error> {
        let (goal, mut notes) = (goal.checked()?, Vec::new());
        if goal == Goal::Aim {
            return Ok(Self::of_aims(plan));
        }
        if let Some(spacing) = choices.spacing.filter(|spacing| !(spacing.is_finite() && *spacing > 0.0)) {
            let error = Error::new(format!("the spacing cannot be {spacing}"));
            return Err(error.with_help("give a distance above 0").with_setting("spacing"));
        }
        if goal == Goal::Meet && !plan.field.has_requirements() {
            return Err(nothing_to_meet());
        }
        if let replaced @ 1.. = plan.cameras().iter().filter(|camera| camera.is_replaceable()).count() {
            let text = format!(
                "this design replaces {}; to keep one, mark it `pinned`",
                counted(replaced, "placed camera")
            );
            notes.push(Note::new("replaced", text));
            plan.set_cameras(
                plan.cameras().iter().filter(|camera| !camera.is_replaceable()).cloned().collect(),
            )?;
        }
        let Stock { mut models, left_out, currency } = stock(&plan, goal, choices, &mut notes)?;
        if let Some(currency) = currency.filter(|_| plan.site.quote.currency().is_none()) {
            plan.site.quote = plan.site.quote.with(Property::Currency, currency.to_string().as_str());
        }
        let tariff =
            Tariff::new(&plan.site, models.iter().any(|model| model.properties.camera_cost().is_some()));
        let (mounts, origin) = mounts(&plan, choices, &tariff, &mut notes)?;
        let plan = with_prices(plan, &models, &tariff)?;
        let beaten = take_beaten(&mut models, &plan.field, &mounts);
        let offer = Offer { plan, models, beaten, left_out, mounts, origin, tariff };
        offer.check_prices()?;
        offer.check_pinned(goal)?;
        Ok(Self {
            subject: Subject::Plan(Arc::new(offer)),
            goal,
            has_curve: false,
            has_savings: false,
            notes,
        })
    }

    /// The job of aiming a plan's cameras.
    pub(crate) fn of_aims(plan: Plan) -> Self {
        // A sum that left some cameras out would pass for the whole.
        let mut placed = plan.cameras().iter().filter(|camera| camera.properties.is_placed());
        let tariff = Tariff::new(
            &plan.site,
            !plan.is_site() || placed.all(|it| it.properties.camera_cost().is_some()),
        );
        let (models, beaten, left_out, mounts, origin) = Default::default();
        let offer = Offer { plan, models, beaten, left_out, mounts, origin, tariff };
        Self {
            subject: Subject::Plan(Arc::new(offer)),
            goal: Goal::Aim,
            has_curve: false,
            has_savings: false,
            notes: Vec::new(),
        }
    }

    /// Chooses among the cameras of a visibility matrix in OR-Library's set-covering format: the numbers
    /// of points and cameras, each camera's cost, then for each point a count and that many cameras, from 1.
    /// It also reads OR-Library's rail files, the GECCO camera placement files, and PACE's `.hgr` and `.gr`.
    ///
    /// ```
    /// use gridmin::Search;
    /// use gridmin::cameras::{Goal, Job, place};
    ///
    /// let job = Job::read_matrix(b"2 3  4 4 7  2 1 3  2 2 3", Goal::Cover(100.0))?;
    /// assert_eq!(place(&job, &Search::new())?.value(), Some(7.0));
    /// # Ok::<(), gridmin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the goal is out of range, or the text is not such a matrix.
    pub fn read_matrix(text: &[u8], goal: Goal) -> Result<Self, Error> {
        Self::of_matrix(Matrix::read(text)?, goal)
    }

    pub(crate) fn of_matrix(matrix: Matrix, goal: Goal) -> Result<Self, Error> {
        if goal.checked()?.amount().is_none() {
            let error = Error::new("a matrix has no zones to meet, and no cameras to aim");
            return Err(error.with_help("give a count, a budget or a percentage to cover"));
        }
        let note = "the file numbers its cameras from 0, but the answer's `column` counts from 1";
        let notes = matrix.counts_from_zero.then(|| note.to_owned().into()).into_iter().collect();
        Ok(Self {
            subject: Subject::Matrix(Arc::new(matrix)),
            goal,
            has_curve: false,
            has_savings: false,
            notes,
        })
    }

    /// Also asks for the least blind weight at each smaller count or budget.
    #[must_use]
    pub fn with_curve(self) -> Self {
        Self { has_curve: true, ..self }
    }

    /// Also asks what each zone's requirement adds to the least cost. That takes one more search for each, and a
    /// time limit holds for each search.
    #[must_use]
    pub fn with_savings(self) -> Self {
        Self { has_savings: true, ..self }
    }

    /// What the user should know about the models and the mounts.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn offer(&self) -> Option<&Offer> {
        if let Subject::Plan(offer) = &self.subject { Some(offer) } else { None }
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.offer().map(|offer| &offer.plan)
    }
}

impl Plan {
    /// The goal that a site names; or else, if its zones have requirements, to meet them.
    pub fn goal(&self) -> Option<Goal> {
        self.site.saved_goal().or(self.field.has_requirements().then_some(Goal::Meet))
    }
}

impl Offer {
    /// With the beaten models too, which anyone else may still buy.
    pub fn whole(&self) -> Self {
        Self { models: [&self.models[..], &self.beaten].concat(), beaten: Vec::new(), ..self.clone() }
    }

    /// A camera of a model on a mount, with no name yet.
    pub fn camera(&self, mount: usize, model: usize) -> Camera {
        Camera { spot: self.mounts[mount].spot, ..self.models[model].clone() }
    }

    pub fn price(&self, mount: usize, model: usize) -> Price {
        let Mount { spot, properties } = &self.mounts[mount];
        self.tariff.price(*spot, self.models[model].properties.camera_cost(), properties.mount_cost())
    }

    /// The cheapest mount at a spot that no camera has yet. Several may hang there.
    pub fn cheapest_mount(
        &self,
        is_there: impl Fn(Spot) -> bool,
        is_free: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let there =
            (0..self.mounts.len()).filter(|&mount| is_there(self.mounts[mount].spot) && is_free(mount));
        there.min_by_key(|&mount| self.price(mount, 0).total())
    }

    /// Each part of a price has its limit, but their sum must fit the engine too.
    fn check_prices(&self) -> Result<(), Error> {
        let dearest = (0..self.models.len()).max_by_key(|&model| self.models[model].properties.camera_cost());
        let totals =
            dearest.into_iter().flat_map(|model| (0..self.mounts.len()).map(move |at| self.price(at, model)));
        match totals.map(Price::total).find(|total| total.0 > Model::MOST_COST) {
            Some(total) => Err(Error::new(format!("with its mount and its fitting, a camera costs {total}"))
                .with_help("keep that within a billion, as by giving prices in thousands")
                .of_kind("limit")),
            None => Ok(()),
        }
    }

    /// Changes with the cells, the cameras that stay, and the mounts and their prices, but not with any name.
    pub fn digest(&self) -> String {
        let (field, mut hasher) = (&self.plan.field, FxHasher::default());
        field.hash(&mut hasher);
        let place = |spot: Spot| (spot.cell.row, spot.cell.col, spot.height.map(f64::to_bits));
        for camera in self.plan.cameras() {
            let optics = (camera.lens(), camera.pixels(), camera.range, camera.near, sweeps(field, camera));
            (place(camera.spot), format!("{optics:?}")).hash(&mut hasher);
        }
        for (at, mount) in self.mounts.iter().enumerate() {
            (place(mount.spot), self.price(at, 0).total().0).hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }

    /// How many of the cameras that stay are still to be bought, and what they cost.
    pub fn pinned(&self) -> (u64, Cents) {
        let prices = self.plan.cameras().iter().filter_map(|camera| self.tariff.of_placed(camera));
        prices.fold((0, Cents(0)), |(count, cost), price| (count + 1, cost + price.total()))
    }

    fn check_pinned(&self, goal: Goal) -> Result<(), Error> {
        let (count, cost) = self.pinned();
        let cameras = counted(count, "pinned camera");
        let message = match goal {
            Goal::Count(most) if count > most => format!("the site already has {cameras}"),
            Goal::Budget(most) if cost > Cents::of(most) => format!("{cost} is already spent on {cameras}"),
            _ => return Ok(()),
        };
        Err(Error::new(message)
            .with_help(format!("raise the {}, or free or remove a camera", goal.word()))
            .with_setting(goal.word()))
    }
}

/// Gives each pinned camera with no price that of its model.
fn with_prices(mut plan: Plan, models: &[Camera], tariff: &Tariff) -> Result<Plan, Error> {
    let is_unpriced = |camera: &Camera| {
        tariff.is_priced && camera.properties.is_placed() && camera.properties.camera_cost().is_none()
    };
    let priced = |camera: &Camera| {
        let model = models.iter().find(|model| model_name(&model.properties) == camera.properties.model());
        match model.and_then(|model| model.properties.camera_cost()) {
            _ if !is_unpriced(camera) => Ok(camera.clone()),
            Some(cost) => Ok(camera.clone().with(Property::CameraCost, cost)),
            None => Err(Error::new(format!(
                "{} is still to be bought, but has no `cost`",
                camera.label(plan.frame())
            ))
            .with_help("give it a price, or the name of a model that has one")),
        }
    };
    if plan.cameras().iter().any(is_unpriced) {
        plan.set_cameras(plan.cameras().iter().map(priced).collect::<Result<_, _>>()?)?;
    }
    Ok(plan)
}

fn nothing_to_meet() -> Error {
    Error::new("no zone has a requirement to meet")
        .with_help("give a zone a `cover` or a `task`; or give a count, a budget or a percentage to cover")
        .of_kind("no-requirement")
        .with_setting("count")
        .with_setting("budget")
        .with_setting("cover")
}
