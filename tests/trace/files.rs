//! PDF, SVG and images: pages, scales, links and damage.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{GrayImage, ImageFormat, Luma};
use serde_json::json;

use crate::{ask, assert_floor, has_note, is_walled, refusal, traced};

/// At 1:72, a room of 4.8 m by 3.2 m inside walls 0.3 m thick.
const ROOM: &str = "12 w 20 20 200 140 re S";

/// A PDF with pages of 240 by 180 points.
fn pdf(pages: &[&str], page_entries: &str, trailer: &str) -> String {
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 3 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Count {}/Kids[{}]>>", pages.len(), kids.join(" ")),
    ];
    for content in pages {
        let next = objects.len() + 2;
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 240 180]/Contents {next} 0 R{page_entries}>>"
        ));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let (mut file, mut table) = (String::from("%PDF-1.7\n"), String::from("0000000000 65535 f \n"));
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n"
    )
}

/// At 0.05 m a pixel, a room of 5.4 m by 3.4 m inside its walls.
fn png() -> Vec<u8> {
    let within = |x, y, margin| (margin..140 - margin).contains(&x) && (margin..100 - margin).contains(&y);
    let image = GrayImage::from_fn(140, 100, |x, y| {
        Luma([if within(x, y, 10) && !within(x, y, 16) { 0 } else { 255 }])
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn svg_with_image(href: &str) -> String {
    let image = format!(r#"<image width="140" height="100" href="{href}"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="140" height="100">{image}</svg>"#)
}

#[test]
fn a_page_is_chosen_by_number() {
    let file = pdf(&["", ROOM], "", "");
    let first = traced(&file, json!({"paper_scale": "1:72"}));
    assert!(has_note(&first, "page 1 of 2") && has_note(&first, "no walls were found"));
    assert_eq!((&first["pages"], &first["site"]["features"]), (&json!(2), &json!([])));
    assert_floor(&traced(&file, json!({"paper_scale": "1:72", "page": 2})), 15.0);
    refusal(&file, json!({"paper_scale": 72, "page": 3}), "there is no page 3: the PDF has 2 pages");
}

#[test]
fn a_page_may_be_turned_and_have_larger_units() {
    let trace = traced(pdf(&[ROOM], "/Rotate 90/UserUnit 2", ""), json!({"paper_scale": "1/36"}));
    assert_eq!(trace["size_m"], json!([4.572, 6.096]));
    assert_floor(&trace, 15.0);
}

#[test]
fn an_encrypted_or_cut_pdf_is_refused() {
    let key = "ab".repeat(32);
    let lock = format!("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    refusal(pdf(&[ROOM], "", &lock), json!({"width_m": 6}), "the PDF is encrypted");
    let file = pdf(&[ROOM], "", "");
    refusal(&file[..file.len() / 2], json!({"width_m": 6}), "the PDF is cut short");
}

#[test]
fn an_svg_opens_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.png");
    std::fs::write(&path, png()).unwrap();
    let linked = svg_with_image(path.to_str().unwrap());
    let nested = svg_with_image(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&linked)));
    let trace = traced(linked, json!({"scale": 0.05}));
    assert!(trace["walls"] == 0 && has_note(&trace, "1 image left out"));
    assert_eq!(traced(nested, json!({"scale": 0.05}))["walls"], 0);

    let embedded = svg_with_image(&format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png())));
    assert_floor(&traced(embedded, json!({"scale": 0.05})), 18.0);
}

#[test]
fn a_shape_that_the_rasteriser_cannot_clip_is_refused() {
    for shape in [
        r#"<path d="M1 1L9e9 30L50 90Z"/>"#,
        r#"<g><path d="M1 1L50 90" stroke="red" stroke-width="9e9"/></g>"#,
    ] {
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="140" height="100">{shape}</svg>"#);
        refusal(svg, json!({"scale": 0.05}), "absurdly far off the page");
    }
}

#[test]
fn a_drawing_is_shown_before_it_has_a_scale() {
    let shown = ask("cameras/drawing", png(), json!({})).unwrap();
    assert_eq!((&shown["format"], &shown["size_px"]), (&json!("png"), &json!([140, 100])));
    let trace = traced(png(), json!({"width_m": 7, "cell_m": 0.05, "image": "svg"}));
    let head = &trace["site"]["gridmin"];
    assert_eq!(
        (&head["drawing"], &head["size_m"], &head["cell_m"]),
        (&shown["drawing"], &json!([7, 5]), &json!(0.05))
    );
    assert!(trace["image"].as_str().unwrap().contains(shown["drawing"].as_str().unwrap()));
}

#[test]
fn a_scale_must_suit_the_file() {
    assert_eq!(refusal(png(), json!({}), "scale is not known").kind(), "scale");
    refusal(png(), json!({"paper_scale": "1:50"}), "no paper size");
    refusal(png(), json!({"units": "m"}), "only a DXF or a DWG has units");
    refusal(png(), json!({"scale": 0.05, "width_m": 7}), "given twice");
    refusal(png(), json!({"scale": 50}), "7.0 km by 5.0 km");
    refusal(png(), json!({"paper_scale": "1:0"}), "such as 1:100");
    refusal(png(), json!({"scale": 0.05, "layers": "walls"}), "has no layers");
    refusal(png(), json!({"scale": 5, "cell_m": 0.01}), "take larger cells");
    refusal(pdf(&[ROOM], "", ""), json!({"scale": 0.05}), "no pixels");
}

#[test]
fn other_bad_files_are_refused() {
    let scale = || json!({"width_m": 7});
    refusal("", scale(), "empty");
    refusal("0 0 6\n", scale(), "not a PNG, JPEG, SVG, PDF, DXF or DWG");
    refusal(&png()[..80], scale(), "cut short");
    assert_eq!(
        refusal("<svg>\n<g></svg>", scale(), "the SVG is cut short or damaged").place().unwrap().line(),
        2
    );
    let deep = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg">{}{}</svg>"#,
        "<g>".repeat(200),
        "</g>".repeat(200)
    );
    refusal(deep, scale(), "too deeply nested");
    let huge = pdf(&[ROOM], "", "").replace("<</Length", "<</Width 90000/Height 90000/Length");
    assert_eq!(refusal(huge, scale(), "too large to render").kind(), "limit");
}

#[test]
fn a_comment_is_no_wall() {
    let note = "/Annots[<</Type/Annot/Subtype/Square/Rect[0 0 240 180]/AP<</N 6 0 R>>>>]";
    let file = pdf(&[ROOM, "6 w 120 20 m 120 160 l S"], note, "")
        .replace("<</Length", "<</BBox[0 0 240 180]/Length");
    assert_eq!(traced(file, json!({"paper_scale": 72}))["rooms"].as_array().unwrap().len(), 1);
}

#[test]
fn the_site_shows_nothing_that_a_comment_or_a_blur_hides() {
    let drawing = |file: String, fields| traced(file, fields)["site"]["gridmin"]["drawing"].to_string();
    let covered = |secret: &str| {
        let note = "/Annots[<</Type/Annot/Subtype/Square/Rect[0 0 240 180]/AP<</N 6 0 R>>>>]";
        let file = pdf(&[&format!("{ROOM} {secret}"), "60 60 60 60 re f"], note, "");
        drawing(file.replace("<</Length", "<</BBox[0 0 240 180]/Length"), json!({"paper_scale": 72}))
    };
    assert!(covered("1 w 80 80 m 99 99 l S") == covered(""));
    let svg = |effect: &str| {
        let room =
            r#"<rect x="5" y="5" width="90" height="50" fill="none" stroke="black" stroke-width="2"/>"#;
        let words = format!(
            r#"<filter id="b"><feGaussianBlur stdDeviation="2"/></filter><text x="20" y="30" font-size="4" {effect}>4711</text>"#
        );
        drawing(
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="60">{room}{words}</svg>"#),
            json!({"width_m": 10}),
        )
    };
    assert!(svg(r#"filter="url(#b)""#) != svg(""));
}

#[test]
fn a_pdf_whose_stream_does_not_unpack_is_refused() {
    // A stored block that holds `q Q`, with a wrong checksum.
    let file = pdf(&["x\u{1}\u{1}\u{3}\0##q Q\0\0\0\0"], "", "")
        .replace("<</Length", "<</Filter/FlateDecode/Length");
    let mut file = file.into_bytes();
    let at = file.windows(2).position(|pair| pair == b"##").unwrap();
    file[at..at + 2].copy_from_slice(&[0xFC, 0xFF]);
    refusal(file, json!({"paper_scale": 72}), "does not unpack");
}

#[test]
fn a_level_joins_a_site_whose_lengths_have_units() {
    let head = json!({"version": 2, "size_m": ["100 ft", "60 ft"], "cell_m": "0.25"});
    let site = json!({"type": "FeatureCollection", "gridmin": head, "features": []}).to_string();
    let trace = traced(pdf(&[ROOM], "", ""), json!({"paper_scale": 72, "site": site, "level": "Up"}));
    let head = &trace["site"]["gridmin"];
    assert_eq!((&head["size_m"], &head["cell_m"]), (&json!([30.48, 18.288]), &json!(0.25)));
}

#[test]
fn a_printed_scale_is_suggested_and_checked() {
    let font =
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>";
    let text = r#"BT /F 6 Tf 20 2 Td (SCALE: 1/8" = 1'-0") Tj 80 80 Td (Boiler) Tj ( room) Tj ET"#;
    let file = pdf(&[&format!("{ROOM} {text}")], font, "");
    assert_eq!(refusal(&file, json!({}), "the sheet says 1:96").settings()[0].value(), Some("1:96"));
    let trace = traced(&file, json!({"paper_scale": "1/8\" = 1'-0\""}));
    assert_eq!((&trace["size_m"][0], &trace["rooms"][0]["name"]), (&json!(8.128), &json!("Boiler room")));
    assert!(has_note(
        &traced(&file, json!({"paper_scale": 72})),
        "the sheet says 1:96, and was read at 1:72"
    ));
}

#[test]
fn a_partition_survives_on_a_vast_sheet() {
    let frame = "0.1 w 5 5 3360 2370 re S";
    let file = pdf(&[&format!("{frame} 3 w 100 100 200 140 re S 200 100 1.3 100 re f")], "", "");
    let trace = traced(file.replace("240 180", "3370 2384"), json!({"paper_scale": 200}));
    assert!(is_walled(&trace, [13.0, 10.0], [15.0, 10.0]));
}

#[test]
fn a_scanned_page_is_turned_as_it_is_shown() {
    let is_ink = |x: usize, y: usize| {
        (5..70).contains(&x) && (5..50).contains(&y) && !((9..66).contains(&x) && (9..46).contains(&y))
    };
    let levels: String =
        (0..120 * 90).map(|at| if is_ink(at % 120, at / 120) { "00" } else { "FF" }).collect();
    let scan = format!("240 0 0 180 0 0 cm BI /W 120 /H 90 /CS /G /BPC 8 /F /AHx ID {levels}> EI");
    // The room's middle, in pixels of 0.05 m from the lower left corner.
    for (turn, middle) in [(0, [37.5, 62.5]), (90, [62.5, 82.5]), (180, [82.5, 27.5]), (270, [27.5, 37.5])] {
        let trace = traced(pdf(&[&scan], &format!("/Rotate {turn}"), ""), json!({"paper_scale": 70.866}));
        let off = |axis: usize| trace["rooms"][0]["at"][axis].as_f64().unwrap() - 0.05 * middle[axis];
        assert!(off(0).hypot(off(1)) < 0.2, "{turn}: {}", trace["rooms"]);
    }
}
