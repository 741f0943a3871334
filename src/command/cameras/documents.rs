//! `--aims`, `--report`, `--parts` and `--views`: the files that hold an answer's cameras.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::load::folder_of;
use crate::cameras::Plan;
use crate::cameras::answer::Answer;
use crate::cameras::formats::geojson;
use crate::cameras::show::output::Output;
use crate::command::failure::Failure;
use crate::command::files::{self, Input, Target};
use crate::command::image::ImageFile;
use crate::command::terminal::note;
use crate::request::Request;

#[derive(clap::Args)]
pub struct Documents {
    /// Save the cameras with the best aims: as a .csv list, or in their site as .geojson
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(aims_file))]
    aims: Option<PathBuf>,
    /// Save a report to print, with a part for the customer and one for the fitter
    #[arg(long, value_name = "FILE.html", value_parser = PathBufValueParser::new().try_map(report_file))]
    report: Option<PathBuf>,
    /// Save the parts list, with its prices
    #[arg(long, value_name = "FILE.csv", value_parser = PathBufValueParser::new().try_map(parts_file))]
    parts: Option<PathBuf>,
    /// Save what each camera sees as .svg or .png; with {} in the name, a file for each camera's label
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    views: Option<ImageFile>,
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Any name will do, unless it promises another format.
fn aims_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    let other_formats = ["xlsx", "xlsm", "xls", "ods", "numbers", "json", "pdf", "svg", "png", "jpg", "jpeg"];
    if path == Path::new("-") {
        Err("standard output is for the answer; name a file, or use --json to print the aims")
    } else if ends_in(&path, &other_formats) {
        Err("the aims are written as CSV, so end the name in .csv; or in .geojson to write a site back")
    } else {
        Ok(path)
    }
}

fn report_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    match ends_in(&path, &["html", "htm"]) {
        true => Ok(path),
        false => Err("end the name in .html; a browser can print the report as PDF"),
    }
}

fn parts_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    if ends_in(&path, &["csv"]) { Ok(path) } else { Err("end the name in .csv; any spreadsheet opens that") }
}

impl Documents {
    /// Each file with its option. A plan that is not a site has only a list to write, whatever the file is called.
    fn each(&self, is_site: bool) -> impl Iterator<Item = (Output, &'static str, &Path)> {
        let kind = |aims| if is_site && ends_in(aims, &["geojson"]) { Output::Site } else { Output::Aims };
        let aims = self.aims.as_deref().map(|aims| (kind(aims), "--aims", aims));
        let report = self.report.as_deref().map(|report| (Output::Report, "--report", report));
        [aims, report, self.parts.as_deref().map(|parts| (Output::Parts, "--parts", parts))]
            .into_iter()
            .flatten()
    }

    /// The options that were given.
    pub fn options(&self) -> impl Iterator<Item = &'static str> {
        self.each(true).map(|(_, option, _)| option).chain(self.views.as_ref().map(|_| "--views"))
    }

    /// Refuses, before a search, what could not be drawn after it.
    pub fn admit(&self, plan: Option<&Plan>) -> Result<(), Failure> {
        if self.views.is_none() || plan.is_some_and(Plan::has_heights) {
            return Ok(());
        }
        Err(Failure::new(
            "--views needs cameras with heights",
            "give a site that is not flat, or use --image for the plan",
        ))
    }

    /// Asks a request for these files, so that it gets ready for them.
    pub fn fill(&self, input: &Input, request: &mut Request<'_>) {
        request.set("views", self.views.as_ref().map(|_| true));
        let is_site = self.aims.is_some() && geojson::is_one(input.bytes());
        for (output, _, path) in self.each(is_site) {
            request.set(output.field(), true);
            let [from, to] =
                [input.path.as_deref(), Some(path)].map(|file| folder_of(file).canonicalize().ok());
            if output == Output::Site && from != to {
                request.set("embed", true);
            }
            if output == Output::Aims && ends_in(path, &["geojson"]) {
                note(format_args!(
                    "{}: the plan is not a site, so the aims are written as CSV",
                    path.display()
                ));
            }
        }
    }

    /// The aims may replace the list or the site that they came from, but no other input.
    pub fn targets<'a>(
        &'a self,
        is_site: bool,
        site: Option<&'a Path>,
        list: Option<&'a Path>,
    ) -> impl Iterator<Item = Target<'a>> {
        let views = self.views.iter().map(|views| Target {
            option: "--views",
            path: views.path(),
            may_replace: None,
        });
        let documents = self.each(is_site).map(move |(output, option, path)| {
            let may_replace = match output {
                Output::Aims => list,
                Output::Site => site,
                _ => None,
            };
            Target { option, path, may_replace }
        });
        documents.chain(views)
    }

    /// Saves each file that was asked for. A fault in one does not cost the others.
    pub fn save(&self, answer: &Answer) -> Result<(), Failure> {
        let is_site = answer.design().is_some_and(|design| design.plan.is_site());
        let saved = self
            .each(is_site)
            .map(|(output, _, path)| files::write_whole(path, |out| answer.write(output, out)));
        saved
            .chain(self.views.iter().map(|file| save_views(file, answer)))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }
}

fn save_views(file: &ImageFile, answer: &Answer) -> Result<(), Failure> {
    let (labels, mut names) = (answer.design_or_error()?.labels(), HashSet::new());
    if !file.is_pattern() {
        return answer.views(0..labels.len()).map_or_else(no_views, |picture| file.save(&picture));
    }
    for (at, label) in labels.iter().enumerate() {
        let Some(picture) = answer.views([at]) else { continue };
        // A label must not lead to another folder, nor to another camera's file where case is not told apart.
        let plain: String = label
            .chars()
            .take(48)
            .map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' })
            .collect();
        let numbered =
            (1..).map(|number| if number == 1 { plain.clone() } else { format!("{plain}-{number}") });
        let mut free = numbered.filter(|name| !files::is_taken(file.filled(name).path()));
        let name = free.find(|name| names.insert(name.to_lowercase())).unwrap_or_default();
        file.filled(&name).save(&picture)?;
    }
    if names.is_empty() { no_views() } else { Ok(()) }
}

fn no_views() -> Result<(), Failure> {
    note("no camera has a picture, so --views saved nothing");
    Ok(())
}
