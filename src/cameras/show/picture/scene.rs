//! A design as a grid of cells, which a terminal can show too.

use super::outline::outline;
use super::{MOST_SIGHTS, is_cone, tag};
use crate::Cell;
use crate::cameras::answer::Aim;
use crate::cameras::model::camera::Kind;
use crate::cameras::show::exhibit::Exhibit;
use crate::cameras::show::words::clipped;
use crate::cameras::sight::coverage::{Coverage, Sight};
use crate::cameras::sight::ray_bits;
use crate::cameras::sight::survey::Tally;
use crate::draw::{Ground, Marker, Panel, Scene, Shape, Swatch, Tile};
use crate::words::grouped;

impl Exhibit<'_> {
    /// A site, for a terminal: a panel for each level.
    pub(super) fn site_scene(&self) -> Scene {
        let (field, survey, frame) = (&self.plan.field, self.design.survey(), self.plan.frame());
        let ground = |cell: Cell| match survey.worth[cell] > 0 || field.is_required(cell) {
            true if survey.is_watched(field, cell) => Ground::Watched,
            true => Ground::Blind,
            false if field.walls[cell] => Ground::Wall,
            false if field.top(cell) > 0.0 => Ground::LowWall,
            false => Ground::Bare,
        };
        let panel = |level: usize| {
            let above = frame.rows_of(level).start;
            let mut panel =
                Panel::of_ground(frame.level_size(), |cell| ground(Cell::new(above + cell.row, cell.col)));
            let aims = self.design.aims().filter(|aim| aim.camera.level() == level);
            panel.markers = aims.map(|aim| Marker { cell: aim.camera.position(), ..marker(aim) }).collect();
            let name = |name: &str| clipped(name).replace(crate::words::is_command, " ");
            panel.caption = self.plan.site.level_name(level).map(name);
            panel
        };
        let tile = |ground| Swatch::Tile(Tile::Ground(ground));
        let Tally { floor, blind } = survey.whole;
        let entries = [
            (
                true,
                tile(Ground::Watched),
                format!("watched ({})", frame.area_in_words(floor.cells - blind.cells)),
            ),
            (blind.cells > 0, tile(Ground::Blind), format!("blind ({})", frame.area_in_words(blind.cells))),
            (field.walls.values().contains(&true), tile(Ground::Wall), "wall".into()),
            (
                field.storeys.iter().any(|it| !it.low.is_empty()),
                tile(Ground::LowWall),
                "shelf, counter or fence".into(),
            ),
            (!self.design.poses.is_empty(), Swatch::Cone, "camera and its heading".into()),
        ];
        let legend =
            entries.into_iter().filter_map(|(shown, swatch, name)| shown.then_some((swatch, name))).collect();
        Scene { panels: (0..frame.levels).map(panel).collect(), legend, ..Scene::default() }
    }

    /// Any other plan. A camera with no name is labelled only if `labels_all`.
    pub(super) fn scene(&self, labels_all: bool) -> Scene {
        let (plan, coverage, count) = (self.plan, self.design.coverage(), self.design.poses.len());
        let mut panel = Panel::of_ground(coverage.cells.size(), |cell| self.ground(coverage.cells[cell]));
        panel.unit = plan.cell_size();
        panel.metres_per_cell = plan.frame().metres_per_cell();
        let labels = if labels_all { self.design.labels() } else { Vec::new() };
        let marker = |(at, aim): (usize, Aim<'_>)| Marker {
            sight: if count <= MOST_SIGHTS {
                outline(plan, aim, plan.field.reach(aim.camera))
            } else {
                Vec::new()
            },
            label: tag(labels.get(at).map(String::as_str).or(aim.camera.name()), aim),
            ..marker(aim)
        };
        panel.markers = self.design.aims().enumerate().map(marker).collect();

        let mut footnotes = Vec::from_iter(self.scope());
        if self.design.aims().any(is_cone) {
            footnotes.push("Headings are clockwise from the top of the plan.".into());
        }
        if plan.is_weighted() {
            footnotes.push("Cells count by their weight; those of weight 0 are white.".into());
        }
        let (title, legend) = (self.title(), self.legend(&coverage));
        Scene { title, panels: vec![panel], legend, footnotes, ..Scene::default() }
    }

    /// After a placement, what its cameras could see by turning is beside the point.
    fn ground(&self, sight: Sight) -> Ground {
        match sight {
            Sight::Unreachable if !self.is_placed() => Ground::Unreachable,
            Sight::Unreachable | Sight::Missed => Ground::Blind,
            Sight::Watched => Ground::Watched,
            Sight::Ignored => Ground::Bare,
            Sight::Wall => Ground::Wall,
        }
    }

    /// The kinds of blind floor, each with its name and its number of cells.
    fn blind_kinds(&self, coverage: &Coverage) -> Vec<(Sight, String, u64)> {
        let [missed, unreachable] = [Sight::Missed, Sight::Unreachable].map(|sight| coverage.count(sight));
        let never = match self.plan.headings_tried() {
            Some(_) => "blind at every heading tried",
            None => "blind, no aim can see it",
        };
        let turned = match self.answer.proof {
            _ if self.is_placed() => return vec![(Sight::Missed, "blind".into(), missed + unreachable)],
            Some(_) => "blind, traded for other cells",
            None => "blind, but another aim would see it",
        };
        vec![(Sight::Missed, turned.into(), missed), (Sight::Unreachable, never.into(), unreachable)]
    }

    fn legend(&self, coverage: &Coverage) -> Vec<(Swatch, String)> {
        let amount = |cells: u64| match self.plan.scale() {
            Some(_) => self.plan.frame().area_in_words(cells),
            None => grouped(cells),
        };
        let swatch = |sight| Swatch::Tile(Tile::Ground(self.ground(sight)));
        let watched = (Sight::Watched, "watched".into(), coverage.count(Sight::Watched));
        let floor = [watched].into_iter().chain(self.blind_kinds(coverage));
        let floor = floor
            .map(|(sight, name, count)| (count > 0, swatch(sight), format!("{name} ({})", amount(count))));
        let others = [
            (coverage.count(Sight::Wall) > 0, swatch(Sight::Wall), "wall"),
            (!self.design.aims().all(is_cone), Swatch::Rays, "camera: its type and where it looks"),
            (self.design.aims().any(is_cone), Swatch::Cone, "camera and its heading"),
            (
                self.design.aims().any(|aim| aim.is_turned()),
                Swatch::FormerHeading,
                "today's heading, if it is to be turned",
            ),
        ];
        let entries = floor.chain(others.map(|(shown, swatch, name)| (shown, swatch, name.into())));
        entries.filter_map(|(shown, swatch, name)| shown.then_some((swatch, name))).collect()
    }
}

fn marker(aim: Aim<'_>) -> Marker {
    let (camera, heading) = (aim.camera(), aim.heading());
    let shape = match camera.kind {
        Kind::Ray(number) => Shape::Rays { number, looks: ray_bits(camera, heading) },
        Kind::Cone { .. } => Shape::Cone { heading, fov: aim.pose.zoom },
    };
    Marker {
        cell: camera.spot.cell,
        shape,
        sight: Vec::new(),
        former_heading: camera.heading().filter(|_| aim.is_turned()),
        label: None,
    }
}
