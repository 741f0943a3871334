//! The titles, units and file formats in which people really have their camera lists.

use gridmin::cameras::{Plan, Reader};

use crate::{assert_refused, solved, written};

const LIST: &str = "name,row,col,fov,range,heading\nA,1,2,90,6,135\nB,4,7,45,3,315\n";

/// On an open floor of 4 by 8 cells, each of half a foot.
fn read(list: impl AsRef<[u8]>) -> Result<Plan, gridmin::Error> {
    let mut plan = Reader::new().scale(0.1524).read("00000000\n".repeat(4).as_bytes())?;
    plan.add_cameras(list.as_ref()).map(|()| plan)
}

fn aims(plan: &Plan) -> String {
    written(|out| solved(plan).write_aims(plan, out))
}

fn has_note(plan: &Plan, words: &str) -> bool {
    plan.notes().iter().any(|note| note.contains(words))
}

#[test]
fn other_titles_and_units_give_the_same_cameras_and_are_written_back() {
    let clean = read(LIST).unwrap();
    for list in [
        "Camera,row,col,HFOV,Range (ft),Azimuth\nA,1,2,90,3,135\nB,4,7,45,1.5,315\n",
        "name,row,col,Field of view (°),IR Range (m),Bearing\nA,1,2,90,0.9144,SE\nB,4,7,45,0.4572,north-west\n",
        "name,row,col,fov,Max distance,Direction\nA,1,2,90 degrees,3',se\nB,4,7,45°,18 in,NW\n",
        "name,row,col,fov,range,heading\nA,1,2,90,1 yd,135\nB,4,7,45,45.72cm,315\n",
        "name,row,col,fov,range,Range in feet,heading\nA,1,2,90,6,99,135\nB,4,7,45,,1.5,315\n",
        "name,row,col,AOV (rad),range,Pan (rad)\nA,1,2,1.570796326794897,6,2.356194490192345\nB,4,7,0.785398163397448,3,-0.785398163397448\n",
        "ID,Camera name,Type,X (ft),Y (ft),fov,range,heading\n7,A,Dome,0.75,1.75,90,6,135\n8,B,PTZ,3.25,0.25,45,3,315\n",
        "name,x_m,y_m,fov,range,heading\nA,0.2,0.5,90,6,135\nB,1,0,45,3,315\n",
    ] {
        let plan = read(list).unwrap_or_else(|error| panic!("{error}: {list}"));
        assert_eq!(plan.cameras(), clean.cameras(), "{list}");
        let aims = aims(&plan);
        assert_eq!(aims.lines().next(), list.lines().next());
        assert_eq!(solved(&read(&aims).unwrap()).before(), Some(solved(&clean).value()), "{aims}");
    }
}

#[test]
fn each_assumption_gets_a_note() {
    let plan = read("name,type,x_m,y_m,fov,Range (ft),heading\nA,Dome,0.2,0.5,90,3,SE\n").unwrap();
    for words in ["\"Range (ft)\" as `range_m` at 0.3048 m each", "\"Dome\"", "north", "lower left"] {
        assert!(has_note(&plan, words), "{words}: {:?}", plan.notes());
    }
}

#[test]
fn a_column_that_plainly_means_something_else_is_left_unused() {
    let clean = read("name,row,col,fov\nA,1,2,90\nB,4,7,45\n").unwrap();
    for (titles, first, second) in [
        ("Direction", "Entry", "Exit"),
        ("Resolution", "4 MP", "high"),
        ("near,Facing", "door,in", "till,out"),
        ("x_m,y_m", "7,7", "9,9"),
        ("Height,Tilt", "3,20", "high,-"),
        ("Sichtweite", "30", "15"),
    ] {
        let plan = read(format!("name,row,col,fov,{titles}\nA,1,2,90,{first}\nB,4,7,45,{second}\n")).unwrap();
        assert_eq!(plan.cameras(), clean.cameras(), "{titles}");
        let unused = format!("columns that are not used: \"{}\"", titles.replace(',', "\", \""));
        assert!(has_note(&plan, &unused) && has_note(&plan, "2 cameras have no range"), "{:?}", plan.notes());
    }
}

#[test]
fn one_bad_value_in_a_column_that_is_meant_is_an_error() {
    for (title, first, second, expected) in [
        ("IR Range (m)", "30", "15-30", "3:10: camera \"B\" has \"15-30\""),
        ("IR Range (m)", "tbc", "15", "2:10: camera \"A\" has \"tbc\""),
        ("IR Range", "30", "15", "metres, feet or pixels"),
        ("Direction", "N", "Exit", "\"Exit\""),
        ("pixels", "1920", "many", "\"many\""),
    ] {
        assert_refused(
            read(format!("name,row,col,fov,{title}\nA,1,2,90,{first}\nB,4,7,45,{second}\n")),
            expected,
        );
    }
    assert_refused(
        Plan::read(b"000").unwrap().add_cameras(b"row,col,fov,Range (ft)\n1,1,90,50\n"),
        "no scale",
    );
    assert_refused(
        read("row,col,HFOV\n1,1,124 diagonal\n"),
        "2:5: this camera has \"124 diagonal\" for \"HFOV\"",
    );
    assert_refused(read("row,col,type\n1,1,Dome\n"), "neither a `type` nor a `fov`");
}

#[test]
fn pixels_a_dead_zone_and_many_headings_are_read() {
    let plan = read("row,col,fov,pixels,near_m,headings\n1,1,90,2688,0.3048,360\n").unwrap();
    let camera = &plan.cameras()[0];
    assert_eq!((camera.pixels(), camera.near(), camera.heading_count()), (Some(2688), 2.0, 360));
    assert_refused(read("row,col,fov,headings\n1,1,90,361\n"), "1 to 360");
}

#[test]
fn a_total_in_any_language_is_no_camera() {
    let list = "name,row,col,fov,heading\nA,1,2,90,0\nB,2,3,45,90\n";
    for total in ["Gesamt,2,2,2,", "Итого:,3,5,135,90", "Total général,,,135,", ",3,5,135,"] {
        let plan = read(format!("{list}{total}\n")).unwrap();
        assert!(plan.cameras().len() == 2 && has_note(&plan, "skipped as a total"), "{total}");
        assert_eq!(read(aims(&plan)).unwrap().cameras().len(), 2, "{total}");
    }
    assert_eq!(read(format!("{list}C,1,1,45,0\nIomlán,4,6,180,90\n")).unwrap().cameras().len(), 3);
    for camera in ["C,3,5,135,90", "Hall 3,3,5,135,90", "Lobby,3,5,135,0"] {
        assert_eq!(read(format!("{list}{camera}\n")).unwrap().cameras().len(), 3, "{camera}");
    }
}

#[test]
fn a_separator_hint_is_never_written_behind_a_byte_order_mark() {
    let written =
        |name: &str| aims(&read(format!("\u{FEFF}sep=;\nname;row;col;fov\n{name};1;1;360\n")).unwrap());
    assert_eq!(written("Door"), "sep=;\nname;row;col;fov;heading\nDoor;1;1;360;0\n");
    assert_eq!(written("Tür"), "\u{FEFF}name;row;col;fov;heading\nTür;1;1;360;0\n");
}

/// Each has a sheet of remarks, and then [`LIST`] under a title.
#[cfg(feature = "workbooks")]
#[test]
fn workbooks_read_as_their_csv_does() {
    let workbooks: [&[u8]; 3] =
        [include_bytes!("data/list.xlsx"), include_bytes!("data/list.xls"), include_bytes!("data/list.ods")];
    for workbook in workbooks {
        let plan = read(workbook).unwrap();
        assert_eq!(plan.cameras(), read(LIST).unwrap().cameras());
        assert_eq!(plan.notes()[0], "of 2 sheets, only \"Cameras\" was read");
        assert_refused(read(&workbook[..workbook.len() / 2]), "cannot be read as a workbook");
    }
    assert_refused(read(include_bytes!("data/stray.xlsx")), "reaches row 400,000 and column 104");
    assert_refused(read(include_bytes!("data/formula.xlsx")), "2:8: this camera has \"=2*3\" for `range`");
}
