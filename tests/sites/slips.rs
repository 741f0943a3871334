//! Ordinary sites that invite a confident wrong answer.

use serde_json::{Value, json};

use crate::{ask, camera, feature, flat, placed, rectangle, site, solve};

fn refusal(site: &Value) -> String {
    let error = ask("cameras/solve", &json!({"input": site.to_string()})).unwrap_err();
    format!("{error} {}", error.help().unwrap_or_default())
}

fn wall(points: Value) -> Value {
    feature("LineString", points, json!({"kind": "wall"}))
}

#[test]
fn a_near_miss_is_refused_and_the_users_own_property_is_not() {
    let till = |name: &str| {
        site([4.0, 4.0], 0.5, [rectangle([1.0, 1.0, 2.0, 2.0], json!({"kind": "zone", name: 2}))])
    };
    for (typed, meant) in [("needs", "need"), ("weigth", "weight"), ("facng", "facing"), ("covers", "cover")]
    {
        let message = refusal(&till(typed));
        assert!(message.contains(typed) && message.contains(&format!("`{meant}`")), "{message}");
    }
    for own in ["fid", "owner", "fill-opacity", "area"] {
        assert_eq!(solve(&till(own))["value"], 64);
    }
    let mut hall = till("owner");
    hall["gridmin"]["margn"] = 1.into();
    assert!(refusal(&hall).contains("`margin`"));
}

#[test]
fn a_camera_or_a_mount_beside_a_thin_wall_stays_on_its_side() {
    for line in [2.0, 2.04, 2.05, 2.09] {
        for side in [-0.03, 0.03] {
            for is_upright in [true, false] {
                let turned = |x: f64, y: f64| if is_upright { [x, y] } else { [y, x] };
                let (thin, [x, y]) =
                    (wall(json!([turned(line, 0.0), turned(line, 4.0)])), turned(line + side, 1.05));
                let is_on_its_side = |answer: Value| {
                    let place = |name: &str| answer["cameras"][0][name].as_f64().unwrap() - 0.5;
                    let across = if is_upright { place("col") / 10.0 } else { 4.0 - place("row") / 10.0 };
                    (across - line) * side > 0.0
                };
                let installed = site([4.0, 4.0], 0.1, [thin.clone(), camera(x, y, json!({"fov": 360}))]);
                let mounted =
                    site([4.0, 4.0], 0.1, [thin, feature("Point", json!([x, y]), json!({"kind": "mount"}))]);
                assert!(is_on_its_side(solve(&installed)), "{installed}");
                assert!(is_on_its_side(placed(&mounted, json!({"count": 1, "fov": 360}))), "{mounted}");
            }
        }
    }
}

#[test]
fn for_privacy_a_doorway_is_as_wide_as_it_is_drawn() {
    // The gap is narrower than a cell, so in cells the wall is closed.
    let walls = [wall(json!([[3.25, 0], [3.25, 1.1]])), wall(json!([[3.25, 1.4], [3.25, 3]]))];
    let wc = rectangle([4.0, 1.0, 5.0, 1.5], json!({"kind": "private", "name": "WC"}));
    let lens = json!({"fov": 90, "heading": 90, "tilt": 20, "locked": true});
    let hall = site([6.0, 3.0], 0.5, walls.into_iter().chain([wc, camera(0.25, 1.25, lens)]));
    for hall in [flat(hall.clone()), hall] {
        let answer = solve(&hall);
        assert_eq!(answer["cameras"][0]["private"], 2);
        assert!(answer["notes"].to_string().contains("WC"), "{answer}");
    }
}

#[test]
fn density_is_pixels_over_the_arc_for_every_lens() {
    for fov in [60.0_f64, 103.0, 120.0, 121.0, 180.0] {
        let lens = json!({"fov": fov, "pixels": 2688, "heading": 90, "locked": true});
        let mut corridor = flat(site([30.0, 0.1], 0.1, [camera(0.05, 0.05, lens)]));
        corridor["gridmin"]["need"] = 125.into();
        let reach = 2688.0 / (125.0 * fov.to_radians());
        assert_eq!(solve(&corridor)["value"], 299 - (reach * 10.0) as u64, "{fov}");
    }
}

#[test]
fn every_room_of_a_large_site_has_a_default_mount() {
    let lines = (0..=45).map(|at| f64::from(at) * 3.0 + 0.25);
    let walls =
        lines.flat_map(|at| [wall(json!([[at, 0], [at, 135.5]])), wall(json!([[0, at], [135.5, at]]))]);
    let answer = placed(&flat(site([135.5, 135.5], 0.5, walls)), json!({"cover": 100, "fov": 360}));
    assert_eq!((&answer["status"], &answer["value"]), (&json!("optimal"), &json!(45 * 45)));
}

#[test]
fn a_mount_that_holds_a_camera_is_not_sold_again() {
    let mount = feature("Point", json!([2.25, 2.25]), json!({"kind": "mount"}));
    let spare = feature("Point", json!([0.25, 0.25]), json!({"kind": "mount"}));
    let hall = flat(site([4.0, 4.0], 0.5, [mount, spare, camera(2.25, 2.25, json!({"fov": 30}))]));
    let answer = placed(&hall, json!({"count": 2, "fov": 60}));
    assert_eq!((answer["cameras"].as_array().unwrap().len(), &answer["mounts"]), (2, &json!(1)));
}

#[test]
fn lengths_that_may_not_be_metres_are_refused() {
    let mut hall = site([4.0, 4.0], 0.5, []);
    for (code, is_true) in [(3857, false), (2263, false), (27700, true), (32633, true)] {
        hall["crs"] =
            json!({"type": "name", "properties": {"name": format!("urn:ogc:def:crs:EPSG::{code}")}});
        assert_eq!(ask("cameras/solve", &json!({"input": hall.to_string()})).is_ok(), is_true, "{code}");
    }
    for name in ["range", "near"] {
        let message = refusal(&site([4.0, 4.0], 0.5, [camera(0.25, 0.25, json!({"fov": 90, name: 2}))]));
        assert!(message.contains(&format!("{name}_m")), "{message}");
    }
}

#[test]
fn a_listed_camera_gets_the_sites_headings() {
    let zone = rectangle([20.0, 1.0, 21.0, 2.0], json!({"kind": "zone", "weight": 200}));
    let input = flat(site([21.0, 9.0], 1.0, [zone])).to_string();
    let answer =
        ask("cameras/solve", &json!({"input": input, "cameras": "x_m,y_m,fov\n0.5,0.5,1\n"})).unwrap();
    assert_eq!(answer["cameras"][0]["heading"], 87);
}

/// The blind cells beyond x = 3.5 m, of 30, for a camera on the other side.
fn blind_beyond(solids: [Value; 2]) -> u64 {
    let beyond = rectangle([3.5, 0.0, 6.0, 3.0], json!({"kind": "zone"}));
    let features = solids.into_iter().chain([beyond, camera(0.25, 1.25, json!({"fov": 360}))]);
    solve(&site([6.0, 3.0], 0.5, features))["zones"][0]["blind"].as_u64().unwrap()
}

#[test]
fn glass_opens_the_wall_that_it_is_set_in_and_no_other() {
    let area = |left, right| rectangle([left, 0.0, right, 3.0], json!({"kind": "see-through"}));
    let line = |points| {
        let mut line = wall(points);
        line["properties"]["kind"] = json!("see-through");
        line
    };
    for wall in [wall(json!([[3.3, 0], [3.3, 3]])), rectangle([3.3, 0.0, 3.45, 3.0], json!({"kind": "wall"}))]
    {
        let partition = line(json!([[1, 1.25], [3.35, 1.25]]));
        for beside in [area(2.5, 3.05), area(2.5, 3.28), area(2.5, 3.3), partition] {
            assert_eq!(blind_beyond([wall.clone(), beside.clone()]), 30, "{wall} {beside}");
        }
        let along = [3.3, 3.33].map(|x| line(json!([[x, 0], [x, 3]])));
        for set_in in along.into_iter().chain([area(3.2, 3.48), area(2.5, 3.4), area(3.0, 3.5)]) {
            assert_eq!(blind_beyond([wall.clone(), set_in.clone()]), 0, "{wall} {set_in}");
        }
    }
    let thick = rectangle([3.1, 0.0, 3.4, 3.0], json!({"kind": "wall"}));
    for pane in [area(3.1, 3.4), area(3.3, 3.32)] {
        assert_eq!(blind_beyond([thick.clone(), pane]), 0);
    }
}

#[test]
fn what_only_touches_a_wall_shows_no_private_room_behind_it() {
    let low = json!({"kind": "wall", "height_m": 1.2});
    for beside in [
        rectangle([2.5, 0.0, 3.0, 3.0], low.clone()),
        rectangle([2.5, 0.0, 3.0, 3.0], json!({"kind": "see-through"})),
        rectangle([2.5, 0.0, 3.0, 3.0], json!({"kind": "opening"})),
        feature("LineString", json!([[2, 1.25], [4, 1.25]]), low),
    ] {
        let room = rectangle([3.5, 0.0, 6.0, 3.0], json!({"kind": "private"}));
        let features =
            [wall(json!([[3, 0], [3, 3]])), beside.clone(), room, camera(0.25, 1.25, json!({"fov": 360}))];
        assert_eq!(solve(&site([6.0, 3.0], 0.5, features))["cameras"][0]["private"], 0, "{beside}");
    }
}

#[test]
fn a_private_area_that_cannot_be_checked_is_not_called_unseen() {
    let thick = rectangle([3.0, 0.0, 4.0, 3.0], json!({"kind": "wall"}));
    for sides in [[3.0, 1.0, 3.5, 2.0], [1.0, 1.0, 1.1, 2.0], [7.0, 1.0, 8.0, 2.0]] {
        let features = [thick.clone(), rectangle(sides, json!({"kind": "private"}))];
        let answer = placed(&site([6.0, 3.0], 0.5, features), json!({"count": 1, "report": true}));
        let report = answer["report"].as_str().unwrap();
        assert!(
            report.contains("Not every private area could be checked") && !report.contains("No camera sees")
        );
    }
}

#[test]
fn a_requirement_that_a_later_zone_waives_is_named() {
    let vault = rectangle([0.0, 0.0, 4.0, 2.0], json!({"kind": "zone", "cover": 100}));
    for (later, is_waived) in
        [(json!({"kind": "zone", "weight": 2}), true), (json!({"kind": "zone", "cover": 50}), false)]
    {
        let features = [vault.clone(), rectangle([1.0, 0.0, 4.0, 2.0], later)];
        let notes = solve(&site([6.0, 3.0], 0.5, features))["notes"].to_string();
        assert_eq!(notes.contains("its requirement does not hold there"), is_waived);
    }
}

/// A flat room with one model, and two mounts at these places and prices.
fn with_two_mounts(model: f64, mounts: [(f64, f64); 2]) -> Value {
    let mount = |(at, cost)| feature("Point", json!([at, at]), json!({"kind": "mount", "cost": cost}));
    let mut room = flat(site([4.0, 4.0], 1.0, mounts.map(mount)));
    room["gridmin"]["models"] = json!([{"model": "m", "fov": 360, "range_m": 20, "cost": model}]);
    room
}

#[test]
fn of_two_mounts_at_one_spot_the_cheaper_is_bought() {
    assert_eq!(placed(&with_two_mounts(100.0, [(1.5, 50.0), (1.4, 0.0)]), json!({"count": 1}))["cost"], 100);
}

#[test]
fn a_price_whose_parts_add_up_to_too_much_is_refused() {
    let input = with_two_mounts(1e9, [(0.5, 4e8), (2.5, 0.01)]).to_string();
    assert_eq!(ask("cameras/place", &json!({"input": input, "budget": 200})).unwrap_err().kind(), "limit");
}

#[test]
fn a_proof_is_not_reported_once_a_mount_has_become_cheaper() {
    let priced = |other| with_two_mounts(100.0, [(0.5, 40.0), (2.5, other)]);
    let answer = placed(&priced(60.0), json!({"cover": 100})).to_string();
    let report = |site: Value| {
        ask(
            "cameras/report",
            &json!({"input": site.to_string(), "cover": 100, "answer": answer, "report": true}),
        )
    };
    assert!(report(priced(60.0)).is_ok());
    assert_eq!(report(priced(0.0)).unwrap_err().kind(), "answer");
}

#[test]
fn a_proof_says_that_it_left_out_beaten_models() {
    let models = (1..10).fold("fov,cost\n".to_owned(), |list, cost| format!("{list}90,{cost}\n"));
    let answer = placed(&flat(site([4.0, 4.0], 1.0, [])), json!({"count": 1, "models": models}));
    assert!(answer["verdict"].as_str().unwrap().contains("among the 1 model tried, of 9"));
}

#[test]
fn a_lens_at_a_target_is_judged_as_it_is_solved() {
    let lens = json!({"fov": 10, "tilt": -90, "height_m": 1, "heading": 0, "locked": true});
    let room = site([4.0, 4.0], 0.5, [camera(2.25, 2.25, lens)]);
    let fields = json!({"input": room.to_string(), "answer": solve(&room).to_string()});
    assert_eq!(ask("cameras/check", &fields).unwrap()["valid"], true);
}

#[test]
fn a_shelf_against_a_thin_wall_makes_no_window_of_it() {
    for (line, edge) in [(3.1, 3.1), (3.4, 3.4), (3.4, 3.2)] {
        let shelf = rectangle([2.5, 0.0, edge, 3.0], json!({"kind": "wall", "height_m": 0.9}));
        assert_eq!(blind_beyond([wall(json!([[line, 0], [line, 3]])), shelf]), 30, "{line}");
    }
}
