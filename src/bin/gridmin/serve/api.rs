//! The routes under /api, as far as they are the same for both puzzles.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{Method, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use gridmin::Search;
use gridmin::cameras::Plan;
use gridmin::lights::Board;
use serde_json::{Value, json};

use super::admission::{Lane, Room};
use super::fields::Fields;
use super::limits::{self, MEBIBYTE};
use super::outputs::Outputs;
use super::puzzle::Puzzle;
use super::refusal::Refusal;
use super::solves::{Handle, Solves, StopOnDrop};

struct Server {
    room: Room,
    reading: Lane,
    solving: Lane,
    solves: Arc<Solves>,
}

type Shared = State<Arc<Server>>;

pub fn routes() -> Router {
    let (reading, solving) = (Lane::new(limits::READS_AT_ONCE), Lane::new(limits::SOLVES_AT_ONCE));
    Router::new()
        .route("/api/cameras/read", post(read::<Plan>))
        .route("/api/cameras/solve", post(solve::<Plan>))
        .route("/api/lights/read", post(read::<Board>))
        .route("/api/lights/solve", post(solve::<Board>))
        .route("/api/solves/{id}", get(watch).delete(watch))
        .with_state(Arc::new(Server { room: Room::new(), reading, solving, solves: Arc::default() }))
}

async fn read<P: Puzzle>(State(server): Shared, body: Body) -> Result<Response, Refusal> {
    let work = |body: &[u8]| {
        let puzzle = P::from_fields(Fields::parse(body)?)?;
        serde_json::to_vec(&puzzle.reading()).map_err(Refusal::internal)
    };
    server.reading.run(server.room.admit(body).await?, work).await.map(json_response)
}

async fn solve<P: Puzzle>(State(server): Shared, body: Body) -> Result<Response, Refusal> {
    let client = StopOnDrop(Handle::default());
    let (handle, solves) = (client.0.clone(), server.solves.clone());
    let work = move |body: &[u8]| answer::<P>(Fields::parse(body)?, &handle, &solves);
    server.solving.run(server.room.admit(body).await?, work).await.map(json_response)
}

/// An unknown name is no error: its solve may be in the queue still, or may just have ended.
async fn watch(State(server): Shared, method: Method, Path(id): Path<String>) -> Json<Value> {
    let handle = server.solves.find(&id);
    if let (Some(handle), Method::DELETE) = (&handle, method) {
        handle.stop();
    }
    let (value, bound) = handle.as_ref().and_then(Handle::progress).map(|now| (now.value, now.bound)).unzip();
    Json(json!({"running": handle.is_some(), "value": value, "bound": bound}))
}

fn json_response(json: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}

fn answer<P: Puzzle>(mut fields: Fields<'_>, handle: &Handle, solves: &Solves) -> Result<Vec<u8>, Refusal> {
    let search = handle.attach(search(&mut fields)?);
    let outputs = Outputs::<P>::from_fields(&mut fields)?;
    let id =
        fields.take_if("id", "1 to 64 letters, digits and hyphens", |id: String| is_id(&id).then_some(id))?;
    let _entry = id.map(|id| solves.enter(id, handle)).transpose()?;

    let puzzle = P::from_fields(fields)?;
    let solution = puzzle.solve(&search)?;
    outputs.write(&puzzle, &solution).map_err(Refusal::internal)
}

fn is_id(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// A request may ask for less than the server's limits. Where it asks for more, it gets the limit.
fn search(fields: &mut Fields<'_>) -> Result<Search, Refusal> {
    let time = fields.take_if("time_limit", "a number of seconds, 0 or more", |seconds: f64| {
        Duration::try_from_secs_f64(seconds.min(limits::SOLVE_TIME.as_secs_f64())).ok()
    })?;
    let memory = fields.take_if("memory_limit", "a number of mebibytes, 1 or more", |amount: f64| {
        (amount >= 1.0).then_some(limits::SOLVE_MEMORY.min((amount * MEBIBYTE as f64) as usize))
    })?;
    let threads = fields.take_if("threads", "a whole number, 1 or more", |count: NonZero<usize>| {
        Some(std::thread::available_parallelism().map_or(1, |cores| cores.min(count).get()))
    })?;
    Ok(Search::new()
        .time_limit(time.unwrap_or(limits::SOLVE_TIME))
        .memory_limit(memory.unwrap_or(limits::SOLVE_MEMORY))
        .threads(threads.unwrap_or(0)))
}
