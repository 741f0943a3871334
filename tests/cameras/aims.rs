//! Writing a camera list back with the best aims.

use gridmin::cameras::{Plan, Reader, RosMap};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::lists::{GRID, names};
use crate::{plan_with, solved, written};

fn aims(plan: &Plan) -> String {
    written(|out| solved(plan).write_aims(plan, out))
}

#[test]
fn aims_keep_the_list_as_it_was() {
    let plan = plan_with(GRID, "Asset;Name;Row;Col;FOV;Headings\n-7,5;\"a;b\";5;1;22,5;16\n");
    let aims = written(|out| solved(&plan).write_aims(&plan, out));
    assert_eq!(aims, "Asset;Name;Row;Col;FOV;Headings;heading\n\"-7,5\";\"a;b\";5;1;\"22,5\";16;\"22,5\"\n");
}

#[test]
fn aims_read_in_again_and_hold_no_formula() {
    let tricky = ["=1+1", "+a", "-5", "@b", "'=c", "it's", "d;=e", "\"f\"", "<g>&", "정문"];
    let rows: String =
        tricky.iter().map(|name| format!("\"{}\",1,1,20,=2+2\n", name.replace('"', "\"\""))).collect();
    let grid = "0000/0300/0002";
    let plan = plan_with(grid, &format!("name,row,col,fov,=note\n{rows}"));
    let solution = solved(&plan);
    let aims = written(|out| solution.write_aims(&plan, out));
    for record in csv::ReaderBuilder::new().has_headers(false).from_reader(aims.as_bytes()).records() {
        assert!(record.unwrap().iter().all(|field| !field.starts_with(['=', '+', '-', '@'])), "{aims}");
    }

    let again = plan_with(grid, &aims);
    assert_eq!((names(&again), again.cameras().len()), (names(&plan), 12));
    assert_eq!(solved(&again).before(), Some(solution.value()));
    assert_eq!(written(|out| solved(&again).write_aims(&again, out)), aims);
}

#[test]
fn titles_comments_and_totals_are_written_back_in_place() {
    let list = "Site \"A, east\nname,row,col,fov\n# upstairs,  =1\nDoor,1,1,360\nSum,1,-2,90\n";
    let expected =
        "Site \"A, east\nname,row,col,fov,heading\n# upstairs,  '=1\nDoor,1,1,360,0\nSum,1,-2,90\n";
    assert_eq!(aims(&plan_with(GRID, list)), expected);
    assert_eq!(aims(&plan_with(GRID, expected)), expected);
    assert!(aims(&plan_with("01", "row,col,fov\nTotal,\"7")).ends_with("Total,\"7\"\n1,2,,1,270\n"));
}

#[test]
fn no_number_is_written_that_could_be_thousands() {
    let list = "row;col;fov;range;heading;locked\n1;1;90;1,250 px;129,375;x\n";
    assert_eq!(
        aims(&plan_with(GRID, list)),
        list.replace("1,250 px", "\"1,2500 px\"").replace("129,375", "\"129,3750\"")
    );
    let list = list.replace(',', ".").replace(';', ",");
    assert_eq!(aims(&plan_with(GRID, &list)), list);
}

#[test]
fn a_camera_in_a_wall_is_written_where_it_was_moved_to() {
    let plan = plan_with("000/006/600", "name,row,col,fov,heading\nA,2,3,90,180\n");
    let position = plan.cameras()[0].position();
    assert!(aims(&plan).contains(&format!("A,{},{},90,", position.row + 1, position.col + 1)));
    assert!(!plan.is_wall(position));
}

#[test]
fn written_aims_are_worth_the_value_that_was_found() {
    const SIDE: usize = 9;
    let random = &mut Pcg64::seed_from_u64(7);
    let map = RosMap::read(b"image: a\nresolution: 0.25\norigin: [1, 2, 0]\nfree_thresh: 0.2\n").unwrap();
    let mut moved = 0;
    for _ in 0..1500 {
        let reader = Reader::new().cell(random.random_range(1..=3));
        let cells: Vec<char> = (0..SIDE * SIDE)
            .map(|_| if random.random_bool(0.12) { *['6', '6', '1'].choose(random).unwrap() } else { '0' })
            .collect();
        let (header, is_ros) =
            *[("row col", false), ("x_m y_m", true), ("row col x_m y_m", true)].choose(random).unwrap();
        let bare = if is_ros {
            let pixels = cells.iter().map(|&cell| if cell == '6' { 0 } else { 254 });
            reader
                .read_ros(&map, &format!("P5 {SIDE} {SIDE} 255\n").bytes().chain(pixels).collect::<Vec<_>>())
        } else {
            reader.read(
                cells.chunks(SIDE).map(|row| String::from_iter(row) + "\n").collect::<String>().as_bytes(),
            )
        };
        let Ok(bare) = bare else { continue };

        let mut list = format!("{header} fov headings range heading\n");
        for _ in 0..3 {
            let [row, col] = [(); 2].map(|()| random.random_range(1..=SIDE));
            let (x, y) = (0.875 + col as f64 / 4.0, 2.125 + (SIDE - row) as f64 / 4.0);
            let position =
                header.replace("row col", &format!("{row} {col}")).replace("x_m y_m", &format!("{x} {y}"));
            list += &format!("{position} 80 64 6.125 {}.5\n", random.random_range(0..360));
        }
        let (delimiter, mark) = *[(",", "."), (";", ","), (";", "."), ("\t", ".")].choose(random).unwrap();
        let list = list.replace('.', mark).replace(' ', delimiter);
        let mut plan = bare.clone();
        if let Err(error) = plan.add_cameras(list.as_bytes()) {
            assert!(error.message().contains("wall"), "{error}");
            continue;
        }
        moved += usize::from(plan.notes().len() > bare.notes().len());

        let (aims, mut again) = (aims(&plan), bare);
        again.add_cameras(aims.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{aims}"));
        let positions =
            |plan: &Plan| plan.cameras().iter().map(|camera| camera.position()).collect::<Vec<_>>();
        assert_eq!(positions(&again), positions(&plan), "{list}\n{aims}");
        assert_eq!(solved(&again).before(), Some(solved(&plan).value()), "{list}\n{aims}");
    }
    assert!(moved > 300, "only {moved} plans had a camera in a wall");
}
