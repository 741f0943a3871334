//! Sites as editors save them, sites with faults, and plans made from values.

use gridmin::cameras::{Camera, Plan, Reader};
use gridmin::{Cell, Size};
use serde_json::{Value, json};

use crate::{ask, camera, cells, feature, flat, read, rectangle, site, view};

fn room() -> Value {
    let features = [
        rectangle([2.0, 0.0, 3.0, 1.0], json!({"kind": "wall"})),
        rectangle([3.0, 0.0, 5.0, 2.0], json!({"kind": "zone", "name": "Café", "weight": 3, "need": 250})),
        camera(0.5, 0.5, json!({"name": "Door", "fov": 90, "pixels": 1920, "heading": 90})),
    ];
    site([5.0, 2.0], 1.0, features)
}

#[test]
fn a_fault_names_its_feature_or_its_cause() {
    for (pointer, value, expected) in [
        (
            "/features/0/geometry/coordinates/0/4",
            json!([2, 0.5]),
            "feature 1 (wall) has a ring that is not closed",
        ),
        ("/features/0/geometry/coordinates/0", json!([[0, 0], [1, 1], [0, 0]]), "fewer than three corners"),
        ("/features/0/geometry/coordinates/0/1", json!(["3", 0]), "do not fit its type"),
        ("/features/0/geometry/coordinates/0/1", json!([1e300, 0]), "feature 1 (wall) reaches to"),
        ("/features/0/geometry/type", json!("Circle"), "no known type"),
        ("/features/0/properties/kind", json!("wal"), r#"feature 1 is of the unknown kind "wal""#),
        ("/features/0/properties", Value::Null, "feature 1 has no `kind`"),
        ("/features/1/properties/weight", json!(256), r#"feature 2 (zone "Café") has "256" for `weight`"#),
        ("/features/1/properties/need", json!("sharp"), "recognise"),
        ("/features/1/properties/kind", json!("camera"), "is a polygon"),
        (
            "/features/2/properties/pixels",
            Value::Null,
            r#"feature 3: camera "Door" at [0.5, 0.5] has no `pixels`"#,
        ),
        ("/features/2/properties/fov", json!(400), r#"feature 3 (camera "Door") has "400" for `fov`"#),
        ("/features/2/geometry/coordinates", json!([5.5, 1]), r#"feature 3 (camera "Door") is off the site"#),
        ("/features/2/geometry", Value::Null, "is not one point"),
        (
            "/features",
            json!([camera(8.5401, 47.3769, json!({})), camera(8.5403, 47.377, json!({}))]),
            "longitudes",
        ),
        (
            "/features",
            json!([rectangle([4e5, 5e6, 400_030.0, 5_000_020.0], json!({"kind": "floor"}))]),
            "off the site",
        ),
        ("/features", json!({}), "not a GeoJSON FeatureCollection"),
        ("/gridmin/version", json!(3), "version 3, which is newer"),
        ("/gridmin/size_m", json!([5, -2]), "`size_m`"),
        ("/gridmin/size_m", json!([5e4, 2e4]), "past the limit"),
        ("/gridmin/cell_m", json!(0), "`cell_m`"),
        ("/gridmin", Value::Null, r#""size_m": [5, 2]"#),
    ] {
        let mut site = room();
        *site.pointer_mut(pointer).unwrap() = value;
        let error = read(&site).expect_err(expected);
        assert!(error.to_string().contains(expected) && error.help().is_some(), "wanted {expected}: {error}");
    }
    let text = serde_json::to_string_pretty(&room()).unwrap();
    assert_eq!(Plan::read(&text.as_bytes()[..200]).unwrap_err().message(), "the site is cut short");
    let error = Plan::read(text.replace("\"wall\"", "\"all\"").as_bytes()).unwrap_err();
    assert_eq!(error.place().unwrap().line(), 12);
    assert!(Reader::new().cell(2).read(text.as_bytes()).unwrap_err().to_string().contains("`cell_m`"));
}

#[test]
fn a_site_reads_the_same_as_editors_save_it() {
    let expected = view(&room());
    let mut resaved = room();
    resaved["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}});
    let features = resaved["features"].as_array_mut().unwrap();
    for feature in &mut *features {
        let properties = feature["properties"].as_object_mut().unwrap();
        for title in ["name", "weight", "need", "facing", "range_m"] {
            properties.entry(title).or_insert(Value::Null);
        }
        properties.extend([
            ("id".into(), 7.into()),
            ("image".into(), "a.jpg".into()),
            ("origin".into(), "survey".into()),
        ]);
    }
    features[0]["geometry"] = json!({"type": "GeometryCollection", "geometries": [features[0]["geometry"]]});
    features[1]["properties"]["weight"] = "3.0".into();
    features[1]["properties"]["kind"] = "Zone ".into();
    features[2]["geometry"] = json!({"type": "MultiPoint", "coordinates": [[0.5, 0.5, 2.7]]});
    assert_eq!(view(&resaved), expected);

    let text = format!("\u{FEFF}{}", serde_json::to_string_pretty(&room()).unwrap().replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(Plan::read(bytes).unwrap().cameras(), read(&room()).unwrap().cameras());
    }
}

#[test]
fn a_shape_that_holds_nothing_gets_a_note() {
    let sliver = rectangle([0.1, 0.0, 0.2, 2.0], json!({"kind": "private", "name": "WC"}));
    let plan = read(&site([5.0, 2.0], 1.0, [sliver])).unwrap();
    assert!(plan.notes()[0].starts_with(r#"feature 1 (private "WC") holds no cell"#));
}

#[test]
fn properties_are_read_in_any_case() {
    let mut shouted = room();
    for feature in shouted["features"].as_array_mut().unwrap() {
        let properties = feature["properties"].as_object().unwrap().clone();
        let shout = |(title, value): (String, Value)| (title.to_uppercase() + " ", value);
        feature["properties"] = Value::Object(properties.into_iter().map(shout).collect());
    }
    shouted["features"][1]["properties"]["weight"] = Value::Null;
    assert_eq!(view(&shouted), view(&room()));
}

#[test]
fn a_likely_slip_gets_one_note() {
    let strip = |left: f64, right: f64, kind: &str| rectangle([left, 0.0, right, 2.0], json!({"kind": kind}));
    let notes =
        |features: &[Value]| read(&site([5.0, 2.0], 0.5, features.to_vec())).unwrap().notes().to_vec();
    let (wall, door, glass) =
        (strip(2.0, 3.0, "wall"), strip(2.0, 2.5, "opening"), strip(2.5, 3.0, "see-through"));
    let (hall, till) = (strip(-0.2, 5.2, "zone"), strip(0.0, 1.0, "zone"));
    let lens = |title: &str| camera(0.5, 0.5, json!({"fov": 90, title: 3}));
    let sound =
        [&wall, &door, &glass, &hall, &till, &lens("range_m"), &lens("cost"), &lens("fid")].map(Value::clone);
    assert_eq!(notes(&sound), [""; 0]);
    for (features, expected) in [
        ([door, wall.clone()], "feature 1 (opening) opens nothing"),
        ([glass, wall.clone()], "feature 1 (see-through) is wholly covered"),
        ([till, hall], "feature 1 (zone) is wholly covered"),
        ([wall, strip(0.0, 7.0, "floor")], "feature 2 (floor) reaches past the site's `size_m`"),
    ] {
        let notes = notes(&features);
        assert!(notes.len() == 1 && notes[0].contains(expected), "wanted {expected}: {notes:?}");
    }
}

#[test]
fn a_site_with_too_many_values_is_refused_before_it_is_parsed() {
    let text = format!(r#"{{"features": [{}"#, "0,".repeat(4_000_000));
    let error = Plan::read(text.as_bytes()).unwrap_err();
    assert_eq!(error.message(), "the site is past the limit of 4,000,000 values");
}

#[test]
fn a_camera_leaves_glass_and_a_view_survives_one_that_cannot() {
    let glass = feature("LineString", json!([[4.5, 0], [4.5, 3]]), json!({"kind": "see-through"}));
    let table = rectangle([0.0, 0.0, 3.0, 3.0], json!({"kind": "see-through"}));
    let lens = || json!({"fov": 90, "heading": 90});
    let shop =
        flat(site([6.0, 3.0], 1.0, [glass, table, camera(1.5, 1.5, lens()), camera(4.6, 1.5, lens())]));
    assert!(read(&shop).unwrap_err().message().contains("takes no camera"));
    let view = view(&shop);
    assert!(view["faults"][0]["fault"].as_str().unwrap().starts_with("feature 3"));
    assert_eq!((&view["cameras"][0]["col"], &view["remarks"][0]["kind"]), (&6.into(), &"moved".into()));
    assert!(ask("cameras/view", &json!({"input": shop.to_string(), "site": true})).is_err());
}

#[test]
fn a_reading_goes_round_as_a_typed_list() {
    let list = "Camera,row,col,fov,Range (ft),heading,Cable\nA,1,1,90,7,90,blue\n";
    let mut fields = json!({"input": "0 0 0 0\n", "scale": 1, "cameras": list});
    let mut cameras = ask("cameras/read", &fields).unwrap()["cameras"].take();
    (cameras[0]["name"], cameras[0]["col"]) = ("Total".into(), 2.into());
    fields = json!({"input": "0 0 0 0\n", "scale": 1, "camera_list": cameras, "aims": true, "reach": true});
    let view = ask("cameras/view", &fields).unwrap();
    assert_eq!(cells(&view), "4055");
    assert!(view["aims"].as_str().unwrap().contains("\nTotal,1,2,90,7,90,blue"), "{view}");
}

#[test]
fn values_make_the_same_plan_as_files() {
    let size = Size::new(2, 3);
    let mut typed = Plan::from_digits(size, &[0, 1, 6, 0, 0, 0]).unwrap();
    let cone = Camera::cone(Cell::new(1, 0), 60.0, 300).with_name("A").with_near(1.0).with_pixels(640);
    typed.extend_cameras([cone.clone().with_range(2.0).locked_at(-90.0)]).unwrap();
    let mut filed = Plan::read(b"016\n000\n").unwrap();
    filed
        .add_cameras(
            b"name,row,col,fov,headings,near,pixels,range,heading,locked\nA,2,1,60,300,1,640,2,270,yes",
        )
        .unwrap();
    assert_eq!(typed.cameras(), filed.cameras());

    assert_eq!(
        Plan::from_digits(size, &[0, 0, 0, 0, 7, 0]).unwrap_err().message(),
        "row 2, column 2 holds 7"
    );
    assert!(
        Plan::from_digits(size, &[0; 5]).is_err()
            && typed.set_weight_values(Size::new(3, 2), &[1; 6]).is_err()
    );
    let askew = Camera::rays(Cell::new(0, 0), 1).unwrap().aimed_at(45.0);
    for bad in [
        askew,
        cone.clone().with_range(f64::NAN),
        cone.aimed_at(f64::INFINITY),
        Camera::cone(Cell::new(2, 0), 90.0, 4),
    ] {
        assert!(typed.extend_cameras([bad]).is_err() && typed.cameras().len() == 2);
    }
    assert_eq!(typed.set_need(25.0).unwrap_err().kind(), "no-scale");
}

#[test]
fn a_request_generates_what_the_library_does() {
    let made =
        ask("cameras/generate", &json!({"size": [3, 4], "seed": 5, "walls": 0.3, "types": [2]})).unwrap();
    let plan =
        gridmin::cameras::Generator::new(Size::new(3, 4)).seed(5).walls(0.3).types([2]).generate().unwrap();
    let rows = crate::written(|out| plan.write_text(out)).replace(' ', "");
    assert_eq!(made["plan"], json!(rows.lines().skip(1).collect::<Vec<_>>()));
    let cones = ask("cameras/generate", &json!({"on": "0 6\n", "count": 1, "headings": 360})).unwrap();
    assert_eq!(cones["cameras"], "name,row,col,fov,headings\nC1,1,1,90,360\n");
}
