//! Laying a site on its grid.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{Field, Surface, merged};
use super::doubts::{Doubt, Doubts};
use super::drawn::{self, Solid};
use super::panes::Pane;
use super::raster::Raster;
use super::storey::{Block, PRIVATE_HEIGHTS, Storey};
use crate::cameras::model::site::Fault;
use crate::cameras::model::{Feature, Role, Site};
use crate::grid::Grid;
use crate::words::grouped;
use crate::{Cell, Error, Note};

/// What a solid leaves on a cell. Any other number is a low wall, by its place among the tops.
const NOTHING: u16 = 0;
const GLASS: u16 = u16::MAX - 1;
const FULL: u16 = u16::MAX;

/// What a cell takes until its site is answered; and as much more for zones, private areas or low walls.
const CELL_BYTES: usize = 8;
const LAYER_BYTES: usize = 4;

impl Field {
    pub fn of(
        site: &Site,
        most_cells: usize,
        notes: &mut Vec<Note>,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, Error> {
        let (frame, demands) = (site.frame, site.demands());
        if let Some(walls) = &site.raster {
            let walls =
                if frame.merge > 1 { Arc::new(merged(walls, frame.merge)) } else { Arc::clone(walls) };
            return Ok(Self::bare(frame, walls, demands));
        }
        let mut painter = Painter::new(site, most_cells)?;
        let solids = painter.solids();
        let mut field = Self::bare(frame, Arc::new(solids.map(|&solid| solid == FULL)), demands);
        field.margin = site.has_heights().then(|| site.settings.margin() / 100.0);
        field.zones = painter.numbers(Role::Zone);
        field.private = painter.numbers(Role::Private);
        field.masked =
            site.features(Role::Private).map(|it| it.properties.is_masked() && site.has_heights()).collect();
        field.low = (painter.tops.len() > 1)
            .then(|| solids.map(|&solid| if solid < GLASS { solid } else { NOTHING }));
        field.tops.clone_from(&painter.tops);
        field.surface = Some(painter.surface(&field, &solids));
        if field.demands.iter().any(|demand| demand.weight != 1) {
            field.weights = Some(Grid::from_fn(field.size(), |cell| field.demand(cell).weight));
        }
        let centres = field.masked.contains(&false).then(|| painter.centres());
        field.storeys = painter.storeys(&field, centres.as_ref());
        painter.check_private(centres.as_ref());
        faults.extend(painter.check_zones(&field));
        notes.extend(painter.notes());
        Ok(field)
    }
}

struct Painter<'a> {
    site: &'a Site,
    /// 0, and then the low walls' heights in rising order.
    tops: Vec<f64>,
    doubts: Doubts<'a>,
}

impl<'a> Painter<'a> {
    /// A small file can hold many vast shapes, and reading it cannot be stopped, so the work is limited.
    fn new(site: &'a Site, most_cells: usize) -> Result<Self, Error> {
        let mut tops: Vec<f64> =
            site.features.iter().filter_map(|it| top(site, it)).filter(|it| it.is_finite()).collect();
        tops.push(0.0);
        tops.sort_by(f64::total_cmp);
        tops.dedup();
        let (size, count) = (site.frame.grid(), |role| site.features(role).count());
        let limit = |message: String, help: &str| Err(Error::new(message).with_help(help).of_kind("limit"));
        if site.frame.size.area() == 0 {
            return Err(Error::new("the site has no cells").with_help("give its `size_m` in metres"));
        }
        if size.area() > most_cells {
            let (side, most) = (site.settings.cell_m(), grouped(most_cells as u64));
            let message =
                format!("at {side} m a cell the site has {size} cells, which is past the limit of {most}");
            return limit(message, "raise its `cell_m`, and check that its `size_m` is in metres");
        }
        // A grid that cannot be had would abort, so room for them all is asked for first.
        let layers = [count(Role::Zone), count(Role::Private), tops.len() - 1].map(|it| it.min(1));
        let bytes = size.area().saturating_mul(CELL_BYTES + LAYER_BYTES * layers.iter().sum::<usize>());
        let mut room = Vec::<u8>::new();
        if room.try_reserve_exact(bytes).is_err() {
            let message = format!(
                "the site's {size} cells take about {} MB, and there is no room for that",
                grouped(bytes as u64 >> 20)
            );
            return limit(message, "raise its `cell_m`, or split it into parts");
        }
        drop(std::hint::black_box(room));
        if count(Role::Zone).max(count(Role::Private)) > u16::MAX.into() || tops.len() > GLASS.into() {
            return limit(
                "the site is past the limit of 65,535 zones, private areas or heights of walls".into(),
                "join some of them",
            );
        }
        let shapes = site.features.iter().flat_map(|feature| &feature.shapes);
        let painting: u64 = shapes.map(|shape| Raster::of(&site.frame, 0).work(shape)).sum();
        // Each camera looks over its level for private cells, and each opening is laid on all the walls.
        let cuts = site
            .features
            .iter()
            .filter(|it| it.role.is_solid() && top(site, it) < Some(f64::INFINITY))
            .count();
        let privacy = (site.cameras.len() as u64 * site.frame.size.area() as u64)
            + cuts as u64 * site.features.len() as u64;
        let glazing = count(Role::SeeThrough) as u64 * site.features.len() as u64 / 16;
        if painting + glazing + u64::from(count(Role::Private) > 0) * privacy / 16 > 64 * most_cells as u64 {
            let message = "the site has too many large shapes and cameras for so fine a grid".into();
            return limit(message, "raise its `cell_m`, or split it into parts");
        }
        Ok(Self { site, tops, doubts: Doubts::default() })
    }

    fn raster(&self, feature: &Feature) -> Raster {
        Raster::of(&self.site.frame, feature.level)
    }

    fn paint<T: Copy>(&mut self, feature: &'a Feature, grid: &mut Grid<T>, value: T) {
        if !self.raster(feature).visit(feature, |cells| grid.values_mut()[cells].fill(value)) {
            self.doubts.add(Doubt::NoCell, feature);
        }
    }

    /// Doubts a feature that has cells, but none that `is_fine`. An editor that sorts features causes that.
    fn doubt_unless(
        &mut self,
        doubt: Doubt,
        feature: &'a Feature,
        grid: &Grid<u16>,
        is_fine: impl Fn(u16) -> bool,
    ) {
        let mut found = false;
        let look = |cells| found = found || <[u16]>::iter(&grid.values()[cells]).any(|&it| is_fine(it));
        if self.raster(feature).visit(feature, look) && !found {
            self.doubts.add(doubt, feature);
        }
    }

    /// Each cell's feature of one kind, counted from 1, if there are any.
    fn numbers(&mut self, role: Role) -> Option<Grid<u16>> {
        let features = self.site.features(role);
        let mut grid = features.clone().next().map(|_| Grid::filled(self.site.frame.grid(), 0))?;
        features.zip(1..=u16::MAX).for_each(|(feature, number)| self.paint(feature, &mut grid, number));
        Some(grid)
    }

    fn code(&self, feature: &Feature) -> u16 {
        match top(self.site, feature) {
            Some(top) => self.code_of_wall(top),
            None if feature.role == Role::SeeThrough => GLASS,
            None => NOTHING,
        }
    }

    fn code_of_wall(&self, top: f64) -> u16 {
        if top.is_finite() { self.tops.partition_point(|&lower| lower < top) as u16 } else { FULL }
    }

    fn solids(&mut self) -> Grid<u16> {
        let frame = &self.site.frame;
        let mut solids = Grid::filled(frame.grid(), NOTHING);
        for level in 1..frame.levels {
            solids.values_mut()[(frame.rows_of(level).start - 1) * frame.size.cols..][..frame.size.cols]
                .fill(FULL);
        }
        // What stands on each cell's centre. Only low walls ask.
        let mut centres = (self.tops.len() > 1).then(|| solids.clone());
        // The walls so far, as they are drawn. Only glass asks.
        let (has_glass, mut walls) = (self.site.features(Role::SeeThrough).next().is_some(), Vec::new());
        for feature in self.site.features.iter().filter(|feature| feature.role.is_solid()) {
            if feature.role == Role::Opening {
                self.doubt_unless(Doubt::OpensNothing, feature, &solids, |it| it != NOTHING);
            }
            let (code, raster) = (self.code(feature), self.raster(feature));
            match &centres {
                Some(centres) if (1..GLASS).contains(&code) => self.paint_low(feature, &mut solids, centres),
                _ if code == GLASS => self.paint_glass(feature, &mut solids, &walls),
                _ => self.paint(feature, &mut solids, code),
            }
            if has_glass && feature.role == Role::Wall {
                walls.extend(Solid::of(feature, top(self.site, feature), raster));
            }
            if let Some(centres) = &mut centres {
                for shape in &feature.shapes {
                    raster.fill(shape, &mut |cells| centres.values_mut()[cells].fill(code));
                }
            }
        }
        for feature in self.site.features(Role::SeeThrough) {
            self.doubt_unless(Doubt::Covered, feature, &solids, |it| it == GLASS);
        }
        solids
    }

    fn paint_glass(&mut self, feature: &'a Feature, solids: &mut Grid<u16>, walls: &[Solid]) {
        let (raster, size) = (self.raster(feature), solids.size());
        let glass = Solid::of(feature, None, raster);
        let pane = Pane::among(&glass, walls);
        let glaze = |cells: Range<usize>| {
            for cell in cells.map(|index| size.cell(index)) {
                let spared = if matches!(solids[cell], NOTHING | GLASS) { None } else { pane.spares(cell) };
                solids[cell] = spared.map_or(GLASS, |top| self.code_of_wall(top).min(solids[cell]));
            }
        };
        if !raster.visit(feature, glaze) {
            self.doubts.add(Doubt::NoCell, feature);
        }
    }

    /// A shelf that shares a cell with a higher wall must not make a window of it. It lowers that wall only
    /// where both hold the cell's centre.
    fn paint_low(&mut self, feature: &'a Feature, solids: &mut Grid<u16>, centres: &Grid<u16>) {
        let (code, raster, solids) = (self.code(feature), self.raster(feature), solids.values_mut());
        let raise = |solid: &mut u16| *solid = if *solid == GLASS { code } else { code.max(*solid) };
        if !raster.visit(feature, |cells| solids[cells].iter_mut().for_each(raise)) {
            self.doubts.add(Doubt::NoCell, feature);
        }
        for shape in &feature.shapes {
            raster.fill(shape, &mut |cells| {
                for cell in cells {
                    if solids[cell] == centres.values()[cell] {
                        solids[cell] = code;
                    }
                }
            });
        }
    }

    fn surface(&mut self, field: &Field, solids: &Grid<u16>) -> Grid<Surface> {
        let (frame, floors) = (&field.frame, self.site.features(Role::Floor));
        let mut is_outlined = vec![false; frame.levels];
        floors.clone().for_each(|floor| is_outlined[floor.level] = true);
        let mut surface = Grid::filled(field.size(), Surface::Outside);
        for rows in (0..frame.levels).filter(|&level| !is_outlined[level]).map(|level| frame.rows_of(level)) {
            surface.values_mut()[rows.start * frame.size.cols..rows.end * frame.size.cols]
                .fill(Surface::Floor);
        }
        floors.for_each(|floor| self.paint(floor, &mut surface, Surface::Floor));
        for (index, &solid) in
            solids.values().iter().enumerate().filter(|(_, solid)| !matches!(**solid, NOTHING | FULL))
        {
            let cell = field.size().cell(index);
            // As for a till on a counter.
            let is_on_top = field.zone(cell) > 0 && field.top(cell) < field.demand(cell).targets[0];
            surface[cell] = match surface[cell] {
                _ if solid == GLASS => Surface::SeeThrough,
                Surface::Floor if !is_on_top => Surface::Low,
                surface => surface,
            };
        }
        surface
    }

    /// A wall holds each cell that it touches, but as it is drawn it covers only some of their centres.
    fn centres(&self) -> Grid<u16> {
        let mut centres = Grid::filled(self.site.frame.grid(), NOTHING);
        for feature in self.site.features.iter().filter(|feature| feature.role.is_solid()) {
            let (code, raster) = (self.code(feature), self.raster(feature));
            for shape in &feature.shapes {
                raster.fill(shape, &mut |cells| centres.values_mut()[cells].fill(code));
            }
        }
        centres
    }

    fn storeys(&self, field: &Field, centres: Option<&Grid<u16>>) -> Vec<Storey> {
        let idle = self.doubts.of(Doubt::OpensNothing);
        let solids = self.site.features.iter().filter(|it| it.role.is_solid() && !idle.contains(&it.index));
        let is_masked = |cell| field.private_area(cell).map(|area| field.masked[area]);
        let storey = |level| {
            let (rows, cols) = (field.frame.rows_of(level), field.size().cols);
            let blocks = |is_wanted: bool, top: &dyn Fn(Cell) -> Option<f64>| {
                if is_wanted { Block::all(rows.clone(), cols, top) } else { Vec::new() }
            };
            let low = blocks(field.low.is_some(), &|cell| {
                Some(field.top(cell)).filter(|&top| top > 0.0 && top.is_finite())
            });
            let masks =
                blocks(field.masked.contains(&true), &|cell| is_masked(cell)?.then_some(PRIVATE_HEIGHTS[2]));
            let full = blocks(!masks.is_empty(), &|cell| field.walls[cell].then_some(f64::INFINITY));
            let cells = centres
                .iter()
                .flat_map(|_| rows.clone())
                .flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
            let roof = |cell| match centres?[cell] {
                FULL => None,
                NOTHING | GLASS => Some((cell, f64::NEG_INFINITY)),
                low => Some((cell, self.tops[usize::from(low)])),
            };
            let private: Vec<_> =
                cells.filter(|&cell| is_masked(cell) == Some(false)).filter_map(roof).collect();
            let walls = solids
                .clone()
                .filter(|it| it.level == level && !private.is_empty())
                .map(|it| (it, top(self.site, it)));
            Storey { edges: drawn::edges(walls, Raster::of(&field.frame, level)), low, masks, full, private }
        };
        (0..field.frame.levels).map(storey).collect()
    }

    /// An area that is checked nowhere must not pass for one that no camera shows.
    fn check_private(&mut self, centres: Option<&Grid<u16>>) {
        for area in self.site.features(Role::Private) {
            let (centres, mut is_open) = (centres.filter(|_| !area.properties.is_masked()), false);
            self.raster(area).visit(area, |mut cells| {
                is_open |= centres.is_none_or(|centres| cells.any(|cell| centres.values()[cell] != FULL));
            });
            if !is_open {
                self.doubts.add(Doubt::Unchecked, area);
            }
        }
    }

    /// A requirement on no cells would be met by anything.
    fn check_zones(&mut self, field: &Field) -> Vec<Fault> {
        let Some(numbers) = &field.zones else { return Vec::new() };
        let mut has_floor = vec![false; field.demands.len()];
        if field.has_requirements() {
            field
                .size()
                .cells()
                .filter(|&cell| field.is_floor(cell))
                .for_each(|cell| has_floor[field.zone(cell)] = true);
        }
        let mut faults = Vec::new();
        for (zone, number) in self.site.features(Role::Zone).zip(1..=u16::MAX) {
            self.doubt_unless(Doubt::Covered, zone, numbers, |it| it == number);
            let is_required = |number: u16| field.demands[usize::from(number)].cover.is_some();
            if is_required(number) && has_floor[usize::from(number)] {
                let mut is_waived = false;
                let look = |cells: Range<usize>| {
                    is_waived |= !numbers.values()[cells].iter().all(|&it| is_required(it))
                };
                if self.raster(zone).visit(zone, look) && is_waived {
                    self.doubts.add(Doubt::Waived, zone);
                }
            } else if is_required(number) {
                let help = "draw it over floor that no wall, private area or later zone takes; or use a smaller `cell_m`";
                faults.push(zone.fault("must be watched, but has no cells", help));
            }
        }
        faults
    }

    /// Floor that is cut off would flatter every share. Less than a cell is rounding.
    fn notes(mut self) -> Vec<Note> {
        let ([width, depth], slack) =
            (self.site.settings.size_m().unwrap_or_default(), self.site.settings.cell_m());
        let is_on = |point: kurbo::Point| {
            (-slack..=width + slack).contains(&point.x) && (-slack..=depth + slack).contains(&point.y)
        };
        for feature in self.site.features.iter() {
            match feature.role {
                Role::Floor | Role::Zone | Role::Private if !feature.points().all(is_on) => {
                    self.doubts.add(Doubt::Overhang, feature)
                }
                Role::Mount | Role::Rack if feature.shapes.is_empty() => {
                    self.doubts.add(Doubt::NoCell, feature)
                }
                Role::Private if feature.properties.is_masked() && !self.site.has_heights() => {
                    self.doubts.add(Doubt::FlatMask, feature)
                }
                _ => {}
            }
        }
        self.doubts.notes().collect()
    }
}

/// The height of a feature that is a wall. On a flat site every wall is a full one.
fn top(site: &Site, feature: &Feature) -> Option<f64> {
    let height = feature.properties.wall_height_m().filter(|_| site.has_heights());
    (feature.role == Role::Wall).then(|| height.unwrap_or(f64::INFINITY))
}
