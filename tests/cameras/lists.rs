//! Reading camera lists.

use gridmin::Cell;
use gridmin::cameras::{Plan, Reader};

use crate::{assert_refused, plan_with, solved, written};

pub const GRID: &str = "0006000/0006000/0006666/0006666/0006666";
const LIST: &str = "name,row,col,fov,range,heading,locked\nDoor,1,2,72.5,4,180,yes\nHall,2,6,90,,22.5,\n";

fn read(list: &[u8]) -> Result<Plan, gridmin::Error> {
    let mut plan = Plan::read(GRID.replace('/', "\n").as_bytes())?;
    plan.add_cameras(list).map(|()| plan)
}

pub fn names(plan: &Plan) -> Vec<&str> {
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
        (",4,", ",4 m,", "the plan has no scale"),
        (",4,", ",\"1,200\",", "thousands"),
        (",4,", ",-4,", "above 0"),
        ("range", "range_m", "the plan has no scale"),
        ("row,col", "x_m,y_m", "the plan has no scale"),
        ("heading,locked", "headings,x", "give a whole number"),
        ("fov", "type", "the puzzle's ray cameras"),
        ("180,yes", ",yes", "is locked, but has no `heading`"),
        ("yes", "maybe", "give yes or no"),
        ("col,", "c,", "1:1: the camera list has no columns"),
        ("range", "FOV", "1:18: two columns are headed `fov`"),
        ("Door", "\"Door", "never closed"),
        ("Door,1,2,72.5,4,180,yes\nHall", "\"Door,1,2,72.5,4,180,yes\n\"Hall", "2:1: a quotation mark"),
        ("Door,1,2,72.5,4,180,yes\nHall", "\"Door,1,2,72.5\n\"Hall", "2:1: a quotation mark"),
        (",4,180,yes", ",1,200,,", "2:22: this row has more fields than the header"),
        ("name", "Attic,1,1,90\nname", "1:1: this line reads as a camera, but stands above the header"),
        ("row,col", "X,Y", "x is `col` and y is `row`"),
        ("range", "Range (metres)", "the plan has no scale"),
        ("range", "range in meters", "the plan has no scale"),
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
fn padding_of_a_header_is_dropped_but_endless_columns_are_refused() {
    let read = |extra: &str| {
        let list = format!("row,col,fov{}\n1,1,90\n", extra.repeat(16_000));
        gridmin::cameras::Plan::read(b"000").unwrap().add_cameras(list.as_bytes())
    };
    assert_eq!(read(","), Ok(()));
    assert!(read(",note").unwrap_err().message().contains("256 columns"));
}

#[test]
fn an_endless_line_is_refused_before_it_is_split() {
    assert_refused(read(format!("row,col,fov\n1,1,90{}", ",".repeat(5 << 20)).as_bytes()), "line 2 is past");
}

#[test]
fn every_skipped_line_is_noted() {
    let comment = |line| format!("skipped 1 line of comment, total or repeated header, from line {line} on");
    for (before, line, expected) in [
        ("name", "Site survey,2024,12\n\nGround floor", "lines 1 to 3 were skipped as a title".into()),
        ("name", "# columns: name, row, col, fov", comment(1)),
        ("name", "# Attic,1,1,90", comment(1)),
        ("Hall", "# Attic,1,1,90", r##"line 3, "# Attic,1,1,90", was skipped as a comment; if it is a camera, put quotes round its name"##.into()),
        ("Hall", "# ground floor,\"east wing", comment(3)),
        ("Hall", "\"# ground floor, east wing\",,,", comment(3)),
        ("Hall", "#ground floor, east wing", comment(3)),
        (
            "Hall",
            "Sum,1,1,90",
            r#"line 3, "Sum,1,1,90", was skipped as a total; if it is a camera, rename it"#.into(),
        ),
    ] {
        let plan = read(LIST.replace(before, &format!("{line}\n{before}")).as_bytes()).unwrap();
        assert_eq!((names(&plan), plan.notes()), (vec!["Door", "Hall"], &[expected][..]), "{line}");
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused_with_the_cause() {
    let sums = b"name,row,col,fov\nDoor,1,1,90\nTill,1,1,90\nYard,2,2,180\n";
    let unmarked: Vec<u8> = LIST.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (list, cause) in
        [(&sums[..], "the sum of those above"), (&unmarked, "UTF-16 with no byte-order mark")]
    {
        assert!(read(list).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_hash_with_no_space_starts_a_name() {
    let plan = plan_with(GRID, "# name,row,col,fov\n#1,1,1,90\n#Lobby,1,2,90\n");
    assert_eq!(names(&plan), ["#1", "#Lobby"]);
    assert_eq!(
        plan.notes(),
        ["line 3 starts with #, and was read as a camera; a comment starts with # and a space"]
    );
}

#[test]
fn a_name_with_a_hash_survives_quotes_units_and_writing() {
    let plan = plan_with(GRID, "name,row,col,fov\n\"# 1\",1,1,90\n#2,1 px,2 px,90°\n");
    assert_eq!(names(&plan), ["# 1", "#2"]);
    assert_eq!(plan_with(GRID, &written(|out| plan.write_cameras(out))).cameras(), plan.cameras());
}

#[test]
fn a_well_quoted_remark_may_hold_a_line_of_numbers() {
    for remark in ["doors 1, 2, 3, 4\nchecked", "the \"\"PoE\"\" switch\nports 1, 2, 3, 4"] {
        let list = format!("name,row,col,fov,remark\nA,1,1,90,\"{remark}\"\n");
        assert_eq!(names(&plan_with(GRID, &list)), ["A"]);
    }
}

#[test]
fn extra_blank_fields_get_a_note_where_nothing_shows_a_shift() {
    for list in ["row,col,fov\n1,1,90,\n1,2,90,\n", "row;col;fov\n1;1;90;\n1;2;90\n"] {
        assert!(plan_with(GRID, list).notes()[0].starts_with("line 2 has more fields than the header"));
    }
    let remark = "row,col,fov,remark\n1,1,90,\"dusty, dim, loose, old\nsince 2019\"\n";
    assert_eq!(plan_with(GRID, remark).cameras().len(), 1);
}

#[test]
fn three_decimals_are_read_only_where_they_cannot_be_thousands() {
    let range = |delimiter: &str, row: &str| {
        let list = format!("row col fov range heading\n{row}\n").replace(' ', delimiter);
        read(list.as_bytes()).map(|plan| plan.cameras()[0].range().unwrap())
    };
    for (delimiter, row) in [
        ("\t", "1 1 90 1.200"),
        (";", "1 1 90 1,200"),
        ("\t", "1.000 1 90 2"),
        (";", "1 1 22,5 1.200"),
        (";", "1 1 22,5 1,200 7.5"),
    ] {
        assert_refused(range(delimiter, row), "could be thousands");
    }
    for (delimiter, row) in [
        (",", "1 1 90 1.200"),
        (";", "1 1 22,5 1,200"),
        ("\t", "1 1 90 1.2000"),
        (";", "1 1 90 1.200 129.375"),
    ] {
        assert_eq!(range(delimiter, row), Ok(1.2), "{row}");
    }
}

#[test]
fn a_list_is_not_taken_for_a_plan() {
    for list in [LIST, "row,col,type\n1,1,1\n2,2,3\n"] {
        assert_refused(Plan::read(list.as_bytes()), "this is a camera list");
    }
}

#[test]
fn json_holds_no_control_character() {
    let plan = plan_with(GRID, "name,row,col,fov\né\u{7F}\u{9B}2J,1,1,90\n");
    assert!(written(|out| solved(&plan).write_json(out, None)).contains(r#""name":"é\u007f\u009b2J""#));
}
