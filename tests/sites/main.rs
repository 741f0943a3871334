//! Sites, through the public API and the command.

#[cfg(feature = "cli")]
mod command;
mod documents;
mod heights;
mod jobs;
mod model;
mod reading;
mod shapes;
mod slips;
mod solving;

use gridmin::cameras::{Plan, Solution};
use gridmin::request::Request;
use gridmin::{Error, Search};
use serde_json::{Value, json};

fn feature(shape: &str, coordinates: Value, properties: Value) -> Value {
    json!({"type": "Feature", "geometry": {"type": shape, "coordinates": coordinates}, "properties": properties})
}

fn ring([left, bottom, right, top]: [f64; 4]) -> Value {
    json!([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
}

fn rectangle(sides: [f64; 4], properties: Value) -> Value {
    feature("Polygon", json!([ring(sides)]), properties)
}

fn camera(x: f64, y: f64, mut properties: Value) -> Value {
    properties["kind"] = "camera".into();
    feature("Point", json!([x, y]), properties)
}

fn site(size_m: [f64; 2], cell_m: f64, features: impl IntoIterator<Item = Value>) -> Value {
    let head = json!({"version": 2, "size_m": size_m, "cell_m": cell_m});
    json!({"type": "FeatureCollection", "gridmin": head, "features": Vec::from_iter(features)})
}

fn flat(mut site: Value) -> Value {
    site["gridmin"]["flat"] = true.into();
    site
}

fn read(site: &Value) -> Result<Plan, Error> {
    Plan::read(site.to_string().as_bytes())
}

fn solved(plan: &Plan) -> Solution {
    gridmin::cameras::solve(plan, &Search::new().threads(1)).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn ask(route: &str, fields: &Value) -> Result<Value, Error> {
    let answer =
        Request::from_json(fields.to_string().as_bytes())?.answer(route, &Search::new().threads(1))?;
    Ok(serde_json::from_slice(&answer).unwrap())
}

fn solve(site: &Value) -> Value {
    ask("cameras/solve", &json!({"input": site.to_string()})).unwrap()
}

fn placed(site: &Value, mut fields: Value) -> Value {
    fields["input"] = site.to_string().into();
    ask("cameras/place", &fields).unwrap()
}

fn view(site: &Value) -> Value {
    ask("cameras/view", &json!({"input": site.to_string()})).unwrap()
}

/// The cells of a view, a digit each, with a slash after each row but the last.
fn cells(view: &Value) -> String {
    let runs: Vec<usize> = serde_json::from_value(view["cells"].clone()).unwrap();
    let digits: String = runs.chunks(2).map(|run| run[0].to_string().repeat(run[1])).collect();
    let rows = digits.as_bytes().chunks(view["cols"].as_u64().unwrap() as usize);
    rows.map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
}
