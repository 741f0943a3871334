//! Reading camera lists, and writing them back.

use gridmin::Cell;
use gridmin::cameras::{Plan, Reader};

use crate::{assert_refused, plan_with, solved, written};

const GRID: &str = "0006000/0006000/0006666/0006666/0006666";
const LIST: &str = "name,row,col,fov,range,heading,locked\nDoor,1,2,72.5,4,180,yes\nHall,2,6,90,,22.5,\n";

fn read(list: &[u8]) -> Result<Plan, gridmin::Error> {
    let mut plan = Plan::read(GRID.replace('/', "\n").as_bytes())?;
    plan.add_cameras(list).map(|()| plan)
}

fn names(plan: &Plan) -> Vec<&str> {
    plan.cameras().iter().filter_map(|camera| camera.name()).collect()
}

#[test]
fn spreadsheets_habits_change_nothing() {
    let european = LIST.replace(',', ";").replace('.', ",").replace("yes", "WAHR");
    let utf16 =
        format!("\u{FEFF}{}", LIST.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{}", LIST.replace('\n', "\r\n")),
        LIST.replace('\n', "\r"),
        format!("```csv\n{}Total,3,3,162.5,4,202.5,\n```\n", LIST.replace(",4,", ",４ px,")),
        format!("sep=;\n{european}"),
        european,
        format!("The \"east, wing\n,,,\n\n{}", LIST.replace("\nHall", "\n,,,,,,\n\n# upstairs\nHall")),
        LIST.replace(',', " , ").replace("\n", ",,\n"),
        LIST.replace("72.5", "\"72,5\"").replace(",180,", ",-180°,").replace(",1,2,", ",1.0,2.0,"),
        ",Locked,Heading (deg),Range,FOV,Column,ROW,Make,Name\n,x,180,4,72.5,2,1,\"a\nb\",Door\n,,22.5,,90,6,2,,Hall".into(),
    ];
    let clean = read(LIST.as_bytes()).unwrap();
    for form in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let plan = read(&form).unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&form)));
        assert_eq!(plan.cameras(), clean.cameras(), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn names_in_a_code_page_are_read_with_a_note() {
    for (encoding, door, hall) in [
        (encoding_rs::EUC_KR, "정문", "복도 카메라"),
        (encoding_rs::WINDOWS_1252, "Entrée", "Büro Süd"),
        (encoding_rs::SHIFT_JIS, "正面入口", "廊下カメラ"),
    ] {
        let plan = read(&encoding.encode(&LIST.replace("Door", door).replace("Hall", hall)).0).unwrap();
        assert_eq!(names(&plan), [door, hall]);
        assert!(plan.notes()[0].contains(encoding.name()));
        assert!(written(|out| plan.write_cameras(out)).starts_with('\u{FEFF}'));
    }
}

#[test]
fn faults_name_the_camera_and_the_place() {
    for (right, wrong, expected) in [
        ("Door,1,2", "Door,4,6", "2:6: camera \"Door\" at (4,6) is deep inside a wall"),
        ("Door,1,2", "Door,0,2", "2:6: camera \"Door\" is off the plan"),
        ("Door,1,2", "Door,1,1e30", "is off the plan"),
        ("Door,1,2", "Door,1.5,2", "give a whole number"),
        ("Door,1,2", "Door,1,", "2:8: camera \"Door\" has no `col`"),
        ("72.5", "361", "2:10: camera \"Door\" has \"361\" for `fov`"),
        ("72.5", "72,5", "more fields than the header"),
        ("72.5", "", "neither a `type` nor a `fov`"),
        (",4,", ",4 m,", "metres go in `range_m`"),
        (",4,", ",\"1,200\",", "thousands"),
        (",4,", ",-4,", "above 0"),
        ("range", "range_m", "give --scale"),
        ("row,col", "x_m,y_m", "need a ROS map"),
        ("heading", "headings", "1 to 64"),
        ("fov", "type", "ray camera's type"),
        ("180,yes", ",yes", "is locked, but has no `heading`"),
        ("yes", "maybe", "write yes or no"),
        ("col,", "c,", "1:1: the camera list has no columns"),
        ("range", "FOV", "1:18: two columns are headed `fov`"),
        ("Door", "\"Door", "never closed"),
    ] {
        assert_refused(read(LIST.replacen(right, wrong, 1).as_bytes()), expected);
    }
    assert_refused(read(&vec![0; (64 << 20) + 1]), "past the limit of 64 MiB");
    assert_refused(read(b"row,col,type,heading\n1,1,1,45\n"), "0, 90, 180 or 270");
    assert!(read(LIST.replace("range", "rnage").as_bytes()).unwrap().notes()[0].contains("rnage"));
}

#[test]
fn a_camera_on_a_wall_moves_to_the_side_that_it_faces() {
    let plan = plan_with(GRID, "row,col,fov,heading\n1,4,90,100\n1,4,90,260\n3,6,90,\n1,4,90,\n");
    let positions: Vec<Cell> = plan.cameras().iter().map(|camera| camera.position()).collect();
    assert_eq!(positions, [Cell::new(0, 4), Cell::new(0, 2), Cell::new(1, 5), Cell::new(0, 2)]);
    assert_eq!(plan.notes()[2], "the camera at (3,6) is on a wall's edge, and was moved to (2,6)");
    assert!(plan.notes()[3].ends_with("if it hangs on the other side, put it at (1,5)"));
}

#[test]
fn merging_does_not_carry_a_camera_through_a_wall() {
    let mut plan = Reader::new().cell(5).read(b"000000000600000\n").unwrap();
    plan.add_cameras(b"row,col,fov,heading\n1,9,90,90\n").unwrap();
    assert_eq!(plan.cameras()[0].position(), Cell::new(0, 4));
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
fn padding_of_a_header_is_dropped_but_endless_columns_are_refused() {
    let read = |extra: &str| {
        let list = format!("row,col,fov{}\n1,1,90\n", extra.repeat(16_000));
        gridmin::cameras::Plan::read(b"000").unwrap().add_cameras(list.as_bytes())
    };
    assert_eq!(read(","), Ok(()));
    assert!(read(",note").unwrap_err().message().contains("256 columns"));
}
