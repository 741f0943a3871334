//! Sight, solving and checking, held to the plain rules.

use gridmin::cameras::{Plan, check};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::model::{Lens, Model};
use crate::{ask, camera, cells, flat, read, rectangle, site, solved, view, written};

fn models(seed: u64, count: usize) -> impl Iterator<Item = Model> {
    let mut random = Pcg64::seed_from_u64(seed);
    std::iter::repeat_with(move || Model::random(&mut random)).take(count)
}

#[test]
fn a_view_is_what_the_plain_rules_give() {
    for model in models(1, 150) {
        let (site, cols) = (model.geojson(), model.grid.size.1);
        let view = view(&site);
        let entries = view["cameras"].as_array().unwrap();
        let headings: Vec<f64> = entries.iter().map(|entry| entry["heading"].as_f64().unwrap()).collect();
        let views: Vec<_> =
            model.eyes.iter().zip(&headings).map(|(eye, &aim)| model.watched(eye, aim)).collect();
        for (index, (eye, entry)) in model.eyes.iter().zip(entries).enumerate() {
            let runs: Vec<i64> = serde_json::from_value(entry["sees"].clone()).unwrap();
            let seen =
                runs.chunks(2).flat_map(|run| run[0]..run[0] + run[1]).map(|at| (at / cols, at % cols));
            let counts = |&cell: &_| model.weight(cell) > 0;
            assert!(seen.filter(counts).eq(views[index].iter().copied().filter(counts)), "{site}");
            let alone =
                views[index].iter().filter(|cell| views.iter().filter(|it| it.contains(cell)).count() == 1);
            assert_eq!(entry["adds"], alone.map(|&cell| model.weight(cell)).sum::<i64>(), "{site}");
            assert_eq!(entry["private"], model.private_shown(eye, headings[index]), "{site}");
        }
        assert_eq!(
            (&view["blind_weight"], &view["zones"]),
            (&model.blind(&headings).into(), &model.zones(&headings))
        );
        assert_eq!(cells(&view).matches('4').count(), model.blind_cells(&headings).len(), "{site}");
    }
}

#[test]
fn a_solve_finds_the_least_blind_weight_that_privacy_allows() {
    for model in models(2, 200) {
        let site = model.geojson();
        let plan = read(&site).unwrap();
        let solution = solved(&plan);
        let headings: Vec<f64> = solution.aims().map(|aim| aim.heading()).collect();
        let least = model.least_blind();
        assert_eq!([solution.value(), solution.bound(), model.blind(&headings)], [least; 3], "{site}");
        let today: Option<Vec<f64>> = model.eyes.iter().map(|eye| eye.mounted.today).collect();
        let before = today.filter(|today| !today.is_empty()).map(|today| model.blind(&today));
        assert_eq!(solution.before(), before, "{site}");

        let text = written(|out| solution.write_json(out, None));
        let answer: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(answer["zones"], model.zones(&headings), "{site}");
        for (index, eye) in model.eyes.iter().enumerate() {
            let fewest = model.private_shown(eye, model.allowed(eye)[0]);
            assert_eq!(model.private_shown(eye, headings[index]), fewest, "{site}");
            let said = answer["cameras"][index]["private"].as_u64();
            assert_eq!(said, site.to_string().contains("private").then_some(fewest as u64), "{site}");
        }
        assert!(check(&plan, text.as_bytes()).unwrap().is_valid(), "{site}");

        let again = Plan::read(written(|out| solution.write_site(&plan, out)).as_bytes()).unwrap();
        assert_eq!(solved(&again).before(), (!headings.is_empty()).then_some(least), "{site}");
    }
}

#[test]
fn check_replays_any_aims_and_holds_them_to_privacy() {
    let mut random = Pcg64::seed_from_u64(3);
    let is_cone = |lens| matches!(lens, Lens::Cone { .. });
    for model in models(3, 300).filter(|model| model.eyes.iter().all(|eye| is_cone(eye.mounted.lens))) {
        let aims: Vec<f64> =
            model.eyes.iter().map(|eye| *eye.mounted.choices().choose(&mut random).unwrap()).collect();
        let eyes = || model.eyes.iter().zip(&aims);
        let claims = eyes().map(
            |(eye, aim)| json!({"row": eye.mounted.at.0 + 1, "col": eye.mounted.at.1 + 1, "heading": aim}),
        );
        let answer = json!({"value": model.blind(&aims), "cameras": claims.collect::<Value>()});
        let verdict = check(&read(&model.geojson()).unwrap(), answer.to_string().as_bytes()).unwrap();
        let is_allowed = eyes().all(|(eye, aim)| model.allowed(eye).contains(aim));
        assert_eq!(verdict.is_valid(), is_allowed, "{verdict} for {}", model.geojson());
        assert_eq!(verdict.to_string().contains("private cell"), !is_allowed);
    }
}

/// The replay strides over open floor, which only a large plan has.
#[test]
fn check_agrees_with_sight_on_long_cones() {
    for seed in 0..6 {
        let walls = gridmin::cameras::Generator::new(gridmin::Size::new(70, 110)).walls(0.003).count(0);
        let cones =
            gridmin::cameras::Generator::on(walls.seed(seed).generate().unwrap()).cones(200.0, None, 3);
        let plan = cones.count(2).seed(seed).generate().unwrap();
        let verdict = check(&plan, written(|out| solved(&plan).write_json(out, None)).as_bytes()).unwrap();
        assert!(verdict.is_valid(), "{verdict}");
    }
}

#[test]
fn limits_are_inclusive() {
    // 500 pixels over a radian give exactly 125 a metre at 4 m.
    let lens = json!({"fov": 1_f64.to_degrees(), "heading": 90, "pixels": 500, "near_m": 2});
    let mut corridor = flat(site([7.0, 1.0], 1.0, [camera(0.5, 0.5, lens)]));
    assert_eq!(cells(&view(&corridor)), "0455555");
    corridor["gridmin"]["need"] = "recognise".into();
    assert_eq!(cells(&view(&corridor)), "0455544");
    let sharper = ask("cameras/view", &json!({"input": corridor.to_string(), "need": "Characterise"}));
    assert_eq!(cells(&sharper.unwrap()), "0454444");

    let zone = rectangle([0.0, 0.0, 5.0, 3.0], json!({"kind": "zone", "facing": "N"}));
    let hall = flat(site([5.0, 3.0], 1.0, [zone, camera(2.5, 2.5, json!({"fov": 360}))]));
    assert_eq!(cells(&view(&hall)), "44044/45554/55555");
}

#[test]
fn a_site_is_aimed_to_the_degree_unless_told_otherwise() {
    let zone = rectangle([20.0, 1.0, 21.0, 2.0], json!({"kind": "zone", "weight": 200}));
    let input = flat(site([21.0, 9.0], 1.0, [zone, camera(0.5, 0.5, json!({"fov": 1}))])).to_string();
    let solve =
        |headings: Value| ask("cameras/solve", &json!({"input": input, "headings": headings})).unwrap();
    assert_eq!(solve(Value::Null)["cameras"][0]["heading"], 87);
    assert_eq!(
        solve(4.into())["zones"],
        json!([{"name": null, "floor": 1, "blind": 1, "cover": null, "met": null}])
    );
    let reading = ask("cameras/read", &json!({"input": input, "headings": 4})).unwrap();
    assert_eq!(reading["remarks"][0]["kind"], "coarse-headings");
}

#[test]
fn a_listed_camera_keeps_a_sites_privacy() {
    let private = rectangle([4.0, 0.0, 5.0, 1.0], json!({"kind": "private"}));
    let mut plan = read(&flat(site([5.0, 1.0], 1.0, [private]))).unwrap();
    plan.add_cameras(b"x_m,y_m,fov,range_m,headings\n1.5,0.5,90,2,4\n").unwrap();
    assert!(plan.cameras()[0].choices().eq([0.0, 180.0, 270.0]));
    assert_eq!(solved(&plan).value(), 2);
}
