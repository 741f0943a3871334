//! Cameras that hang above the floor. `check` is the plain twin: it shares no table with the solver.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::{ask, camera, feature, placed, rectangle, site, solve};

fn pick(random: &mut Pcg64, values: Value) -> Value {
    values.as_array().unwrap().choose(random).unwrap().clone()
}

/// Cameras and mounts lie on the bottom row, which nothing else reaches.
fn random_site(random: &mut Pcg64) -> Value {
    let mut features = Vec::new();
    for _ in 0..random.random_range(2..8) {
        let (x, y) = (random.random_range(0.0..8.0), random.random_range(1.2..6.0));
        let properties = match random.random_range(0..6) {
            0..=2 => json!({"kind": "wall", "height_m": pick(random, json!([null, 0.9, 1.5, 2.2]))}),
            3 => json!({"kind": "private", "mask": random.random_bool(0.5)}),
            _ => json!({
                "kind": "zone", "weight": random.random_range(1..4), "need": pick(random, json!([0, 125, 250])),
                "target_m": pick(random, json!([null, 0, 1.6])), "facing": pick(random, json!([null, 180])),
            }),
        };
        let [width, depth] = [0; 2].map(|_| random.random_range(0.1..1.9));
        features.push(rectangle([x, y, x + width, y + depth], properties));
    }
    let lens = |random: &mut Pcg64| {
        json!({
            "fov": pick(random, json!([60, 103, 180, 360, [30, 100]])), "pixels": 1920, "headings": 12,
            "range_m": pick(random, json!([null, 6])), "near_m": pick(random, json!([null, 1])),
        })
    };
    for x in [0.25, 5.25] {
        let mut properties = lens(random);
        properties["height_m"] = pick(random, json!([null, 2, 4.5]));
        features.push(camera(x, 0.25, properties));
        features.push(feature("Point", json!([x + 3.0, 0.25]), json!({"kind": "mount", "height_m": 3})));
    }
    let mut site = site([10.0, 8.0], 0.5, features);
    site["gridmin"]["models"] = json!([lens(random)]);
    site["gridmin"]["margin"] = pick(random, json!([0, 3, 10]));
    site
}

#[test]
fn what_is_solved_and_placed_replays_by_the_plain_rules() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..40 {
        let input = random_site(&mut random).to_string();
        for (route, mut fields) in [("cameras/solve", json!({})), ("cameras/place", json!({"count": 1}))] {
            fields["input"] = input.clone().into();
            let answer = ask(route, &fields).unwrap();
            assert_eq!(answer["status"], "optimal", "{input}");
            for (change, is_valid) in [(0, true), (1, false)] {
                let mut claim = answer.clone();
                claim["value"] = (answer["value"].as_i64().unwrap() + change).into();
                fields["answer"] = claim.to_string().into();
                let verdict = ask("cameras/check", &fields).unwrap();
                assert_eq!(verdict["valid"], is_valid, "{verdict} for {input}");
            }
        }
    }
}

#[test]
fn a_camera_that_is_too_high_gives_no_face() {
    let blind = |height: f64| {
        let door = rectangle(
            [3.0, 4.0, 4.0, 4.5],
            json!({"kind": "zone", "task": "face", "facing": 180, "weight": 255}),
        );
        let lens = json!({"fov": 60, "pixels": 2688, "height_m": height});
        let zone = solve(&site([7.0, 6.0], 0.25, [door, camera(3.5, 1.1, lens)]))["zones"][0].clone();
        (zone["blind"].as_u64().unwrap(), zone["met"].as_bool().unwrap())
    };
    assert_eq!([blind(2.2), blind(6.0)], [(0, true), (8, false)]);
}

#[test]
fn a_camera_under_the_eaves_sees_over_a_fence() {
    let shown = |fence: Value| {
        let fence =
            feature("LineString", json!([[0, 4], [6, 4]]), json!({"kind": "wall", "height_m": fence}));
        let neighbour = rectangle([0.0, 6.0, 6.0, 9.0], json!({"kind": "private"}));
        let lens = json!({"fov": 100, "heading": 0, "tilt": 15, "locked": true});
        solve(&site([6.0, 9.0], 0.5, [fence, neighbour, camera(3.25, 0.25, lens)]))["cameras"][0]["private"]
            .clone()
    };
    assert_eq!([shown(1.8.into()), shown(Value::Null)], [72, 0]);
}

#[test]
fn a_locked_camera_keeps_the_settings_that_it_has() {
    let lens = json!({"fov": [30, 100], "heading": 45, "zoom": 41, "locked": true});
    let mut hall = site([8.0, 8.0], 0.5, [camera(0.25, 0.25, lens)]);
    let free = solve(&hall);
    hall["features"][0]["properties"]["tilt"] = 77.into();
    let steep = solve(&hall);
    let pose =
        |answer: &Value| ["heading", "zoom", "height_m"].map(|name| answer["cameras"][0][name].as_f64());
    assert_eq!([pose(&free), pose(&steep)], [[45.0, 41.0, 2.7].map(Some); 2]);
    assert_eq!(steep["cameras"][0]["tilt"], 77);
    assert!(free["value"].as_u64() < steep["value"].as_u64());
}

#[test]
fn outdoors_the_default_mounts_are_on_the_building() {
    let plot = rectangle([0.0, 0.0, 20.0, 20.0], json!({"kind": "floor"}));
    let house = rectangle([8.0, 8.0, 12.0, 12.0], json!({"kind": "wall"}));
    let answer = placed(&site([20.0, 20.0], 0.5, [plot, house]), json!({"count": 2}));
    let cameras = answer["cameras"].as_array().unwrap();
    assert_eq!(cameras.len(), 2);
    for place in cameras.iter().flat_map(|camera| [&camera["x_m"], &camera["y_m"]]) {
        assert!((7.5..=12.5).contains(&place.as_f64().unwrap()), "{answer}");
    }
}
