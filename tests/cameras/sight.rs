//! The fast line of sight, held to the rule's plain form.

use gridmin::Cell;
use gridmin::cameras::{Sight, check};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::plan_with;
use crate::rules::{Case, Lens, Mounted};

#[test]
fn a_cone_sees_exactly_what_the_rule_says() {
    let random = &mut Pcg64::seed_from_u64(1);
    // Edges that fall on diagonals and axes, and within or just outside the rule's tolerance of them.
    let nudges = [0.0, 0.0, 0.0, 5e-10, 1e-9, -1e-9, 1.000001e-9, 2e-9, -2e-9, 1e-6];
    let knight = 0.5_f64.atan().to_degrees();
    for _ in 0..2500 {
        let mut case = Case::random(random, 24);
        let any = random.random_range(0.0..360.0);
        let fov = *[1e-12, 1.0, 45.0, 60.0, 90.0, 90.0, 180.0, 270.0, 360.0 - 2e-9, 360.0, any]
            .choose(random)
            .unwrap();
        let any = random.random_range(1.0..359.0);
        let heading = [45.0, 90.0, 135.0, 180.0, 315.0, 45.0 + knight, any].choose(random).unwrap()
            + nudges.choose(random).unwrap();
        let camera = Mounted {
            at: case.random_floor(random),
            lens: Lens::Cone { fov, headings: *[1, 3, 4, 7, 8].choose(random).unwrap() },
            range: *[None, None, Some(0.5), Some(1.0), Some(5.0), Some(50_f64.sqrt()), Some(13.0)]
                .choose(random)
                .unwrap(),
            today: Some(heading),
            locked: false,
        };
        case.cameras.push(camera.clone());

        let coverage = case.plan().coverage(&[heading]).unwrap();
        let watched = case.view(&camera, heading);
        let reachable: Vec<_> = camera.choices().iter().map(|&choice| case.view(&camera, choice)).collect();
        let (row, col) = (camera.at.0 + 1, camera.at.1 + 1);
        let value = case.blind([&watched].into_iter());
        let answer =
            format!(r#"{{"value":{value},"cameras":[{{"row":{row},"col":{col},"heading":{heading}}}]}}"#);
        assert!(check(&case.plan(), answer.as_bytes()).unwrap().is_valid(), "{case:?}");
        for cell in case.cells() {
            let expected = match cell {
                _ if case.walls.contains(&cell) => Sight::Wall,
                _ if cell == camera.at => Sight::Ignored,
                _ if watched.contains(&cell) => Sight::Watched,
                _ if reachable.iter().any(|view| view.contains(&cell)) => Sight::Missed,
                _ => Sight::Unreachable,
            };
            let found = coverage.get(Cell::new(cell.0 as usize, cell.1 as usize));
            assert_eq!(found, Some(expected), "{cell:?} of {case:?}");
        }
    }
}

#[test]
fn a_corner_blocks_sight() {
    let coverage = plan_with("060/000/000", "row,col,fov\n1,1,360").coverage(&[0.0]).unwrap();
    let watched = |row, col| coverage.get(Cell::new(row, col)) == Some(Sight::Watched);
    assert_eq!([watched(1, 1), watched(2, 2), watched(2, 1)], [false, false, true]);
}
