//! `stress` for a program that the client runs. web/README.md lists the fields.
//!
//! Nothing is kept between requests. Each brings all the runs so far, the inquiry is made again from them, and
//! the answer holds the report as it stands and the inputs to run next.

use std::time::Duration;

use serde::Serialize;

use super::{Request, Route};
use crate::tutor::problems::judge::USUAL_CASES;
use crate::tutor::problems::{Cameras, Judge, Lights};
use crate::tutor::prose::{self, Block, Language};
use crate::tutor::stress::{Cases, Halt, Inquiry, Record, Report, Summary, Transcript};
use crate::{Error, Search};

const MOST_CASES: usize = 1000;
const MOST_RUNS: usize = 5000;

pub(super) const ROUTES: &[Route] = &[
    Route { name: "cameras/stress", is_search: false, answer: |request, _| stress(request, &Cameras) },
    Route { name: "lights/stress", is_search: false, answer: lights },
];

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    summary: Summary,
    headline: [String; 2],
    report: Vec<Block>,
    /// The same words as the command lays them out.
    text: String,
    image: Option<String>,
    steps: Option<Vec<Block>>,
    next: Option<Next>,
}

#[derive(Serialize)]
struct Next {
    stage: Option<String>,
    timeout: f64,
    ends_at_failure: bool,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    input: String,
    expected: i64,
}

fn lights(request: &mut Request<'_>, _: &Search) -> Result<Vec<u8>, Error> {
    let judge = request.fields.take_if("judge", "14939 or 14927", |number: u32| {
        [Lights::TenByTen, Lights::AnySquare].into_iter().find(|judge| judge.problem() == number)
    })?;
    stress(request, &judge.unwrap_or_default())
}

fn stress(request: &mut Request<'_>, judge: &dyn Judge) -> Result<Vec<u8>, Error> {
    let language = request.fields.take("language", r#""en" or "ko""#)?.unwrap_or_default();
    let runs = request.fields.take_if(
        "runs",
        &format!("a list of up to {MOST_RUNS} runs"),
        |runs: Vec<Record>| (runs.len() <= MOST_RUNS).then_some(runs),
    )?;
    let inquiry = inquiry(request, judge)?;
    request.fields.finish()?;
    let answer = answer(&inquiry, Transcript::new(runs.unwrap_or_default()), language);
    super::answer::line(&answer)
}

fn inquiry<'a>(request: &mut Request<'_>, judge: &'a dyn Judge) -> Result<Inquiry<'a>, Error> {
    let fields = &mut request.fields;
    let count = fields.take_if("cases", &format!("a number from 1 to {MOST_CASES}"), |count| {
        (1..=MOST_CASES).contains(&count).then_some(count)
    })?;
    let seed = fields.take("seed", "a whole number, 0 or more")?.unwrap_or(0);
    let limit = fields.take_if("timeout", "a number of seconds above 0", |seconds| {
        Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero())
    })?;
    let cases = match (fields.file("input")?, count) {
        (Some(_), Some(_)) => {
            return Err(Error::new("both `input` and `cases` are given")
                .with_help("leave out one")
                .in_file("cases"));
        }
        (Some(file), None) => Cases::Given(file.parse(|text| judge.read(text))?),
        (None, count) => Cases::Drawn(count.unwrap_or(USUAL_CASES)),
    };
    Ok(Inquiry { judge, cases, seed, limit: limit.unwrap_or(Duration::from_secs(10)) })
}

fn answer(inquiry: &Inquiry, mut transcript: Transcript, language: Language) -> Answer {
    let (judge, outcome) = (inquiry.judge, inquiry.examine(&mut transcript));
    let next = match &outcome.halt {
        Some(Halt::Waiting(batch)) => {
            let cases =
                batch.sheets.iter().map(|it| Case { input: judge.input(it), expected: judge.answer(it) });
            Some(Next {
                stage: transcript.stage.map(|stage| stage.text(language)),
                timeout: batch.limit.as_secs_f64(),
                ends_at_failure: batch.ends_at_failure,
                cases: cases.filter(|case| !transcript.has(&case.input)).collect(),
            })
        }
        _ => None,
    };
    let report = Report { inquiry, outcome: &outcome, language };
    let (headline, body) = (report.headline(), report.body());
    Answer {
        summary: report.summary(),
        text: format!("{}\n{}", headline.concat(), prose::text(&body)),
        headline,
        report: body,
        image: report.counterexample().map(|sheet| judge.picture(sheet).svg().into()),
        steps: report.counterexample().map(|sheet| judge.steps(sheet, language)),
        next,
    }
}
