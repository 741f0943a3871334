//! The rules in their plainest form, and random small cases to put to them.

use std::collections::BTreeSet;

use gridmin::cameras::Plan;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

pub type Spot = (i64, i64);

#[derive(Debug, Clone, Copy)]
pub enum Lens {
    Ray(u8),
    Cone { fov: f64, headings: u8 },
}

#[derive(Debug, Clone)]
pub struct Mounted {
    pub at: Spot,
    pub lens: Lens,
    pub range: Option<f64>,
    pub today: Option<f64>,
    pub locked: bool,
}

impl Mounted {
    pub fn choices(&self) -> Vec<f64> {
        let count = match self.lens {
            _ if self.locked => 0,
            Lens::Ray(_) => 4,
            Lens::Cone { headings, .. } => headings,
        };
        (0..count).map(|step| f64::from(step) * 360.0 / f64::from(count)).chain(self.today).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Case {
    pub size: Spot,
    pub walls: BTreeSet<Spot>,
    pub cameras: Vec<Mounted>,
    pub weights: Option<Vec<u8>>,
}

impl Case {
    /// A plan with no cameras yet. Its first cell is floor.
    pub fn random(random: &mut Pcg64, longest_side: i64) -> Self {
        let size = (random.random_range(1..=longest_side), random.random_range(1..=longest_side));
        let mut case = Self { size, walls: BTreeSet::new(), cameras: Vec::new(), weights: None };
        let share = *[0.0, 0.03, 0.1, 0.3].choose(random).unwrap();
        case.walls = case.cells().skip(1).filter(|_| random.random_bool(share)).collect();
        case
    }

    pub fn cells(&self) -> impl Iterator<Item = Spot> + use<> {
        let (rows, cols) = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn random_floor(&self, random: &mut Pcg64) -> Spot {
        *self.cells().filter(|cell| !self.walls.contains(cell)).collect::<Vec<_>>().choose(random).unwrap()
    }

    pub fn plan(&self) -> Plan {
        let grid = |value: &dyn Fn(Spot) -> u8| {
            let end = |(_, col): Spot| if col + 1 == self.size.1 { '\n' } else { ' ' };
            let body: String = self.cells().map(|cell| format!("{}{}", value(cell), end(cell))).collect();
            format!("{} {}\n{body}", self.size.0, self.size.1)
        };
        let mut plan = Plan::read(grid(&|cell| 6 * u8::from(self.walls.contains(&cell))).as_bytes()).unwrap();
        let mut list = String::from("row,col,type,fov,headings,range,heading,locked\n");
        for Mounted { at: (row, col), lens, range, today, locked } in &self.cameras {
            let lens = match lens {
                Lens::Ray(number) => format!("{number},,"),
                Lens::Cone { fov, headings } => format!(",{fov},{headings}"),
            };
            let [range, today] = [range, today].map(|number| number.map_or(String::new(), |n| n.to_string()));
            list += &format!("{},{},{lens},{range},{today},{locked}\n", row + 1, col + 1);
        }
        plan.add_cameras(list.as_bytes()).unwrap();
        if self.weights.is_some() {
            plan.set_weights(grid(&|cell| self.weight(cell)).as_bytes()).unwrap();
        }
        plan
    }

    fn weight(&self, (row, col): Spot) -> u8 {
        self.weights.as_ref().map_or(1, |weights| weights[(row * self.size.1 + col) as usize])
    }

    pub fn view(&self, camera: &Mounted, heading: f64) -> BTreeSet<Spot> {
        self.cells().filter(|&cell| cell != camera.at && self.sees(camera, heading, cell)).collect()
    }

    fn sees(&self, camera: &Mounted, heading: f64, (row, col): Spot) -> bool {
        let (down, right) = (row - camera.at.0, col - camera.at.1);
        let bearing = (right as f64).atan2(-down as f64).to_degrees();
        let is_within = |heading: f64, fov: f64| {
            ((bearing - heading + 180.0).rem_euclid(360.0) - 180.0).abs() <= fov / 2.0 + 1e-9
        };
        let is_in_view = match camera.lens {
            Lens::Cone { fov, .. } => is_within(heading, fov),
            Lens::Ray(number) => {
                let turns: [&[f64]; 5] =
                    [&[0.0], &[0.0, 180.0], &[0.0, 90.0], &[0.0, 90.0, 180.0], &[0.0, 90.0, 180.0, 270.0]];
                turns[usize::from(number) - 1].iter().any(|turn| is_within(heading + turn, 0.0))
            }
        };
        let touches = |&(row, col): &Spot| {
            let (row, col) = (row - camera.at.0, col - camera.at.1);
            (down.min(0)..=down.max(0)).contains(&row)
                && (right.min(0)..=right.max(0)).contains(&col)
                && 2 * (col * down - row * right).abs() <= down.abs() + right.abs()
        };
        is_in_view
            && camera.range.is_none_or(|range| (down * down + right * right) as f64 <= range * range)
            && !self.walls.iter().any(touches)
    }

    /// The weight of the cells that count and are in none of these views.
    pub fn blind<'a>(&self, views: impl Iterator<Item = &'a BTreeSet<Spot>> + Clone) -> i64 {
        self.cells()
            .filter(|cell| !self.walls.contains(cell) && self.cameras.iter().all(|camera| camera.at != *cell))
            .filter(|cell| !views.clone().any(|view| view.contains(cell)))
            .map(|cell| i64::from(self.weight(cell)))
            .sum()
    }

    pub fn blind_at(&self, headings: &[f64]) -> i64 {
        let views: Vec<_> =
            self.cameras.iter().zip(headings).map(|(camera, &aim)| self.view(camera, aim)).collect();
        self.blind(views.iter())
    }

    /// The least blind weight over all aims, and the weight that none of them sees.
    pub fn brute_force(&self) -> (i64, i64) {
        let views_of =
            |camera: &Mounted| camera.choices().iter().map(|&aim| self.view(camera, aim)).collect();
        let views: Vec<BTreeSet<_>> = self.cameras.iter().map(views_of).collect();
        let mut combinations = vec![Vec::new()];
        for options in &views {
            let extended = |chosen: Vec<_>| options.iter().map(move |view| [&chosen[..], &[view]].concat());
            combinations = combinations.into_iter().flat_map(extended).collect();
        }
        let least = combinations.iter().map(|chosen| self.blind(chosen.iter().copied())).min().unwrap();
        (least, self.blind(views.iter().flatten()))
    }
}
