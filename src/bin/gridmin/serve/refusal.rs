//! Every answer but 200: a status, and JSON that says what is wrong, where, and what to do.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Debug, Serialize, Deserialize)]
pub struct Refusal {
    status: u16,
    message: String,
    help: Option<String>,
    field: Option<String>,
    line_and_column: Option<(usize, usize)>,
}

impl Refusal {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), Some(help.into()));
        Self { status: StatusCode::BAD_REQUEST.into(), message, help, field: None, line_and_column: None }
    }

    /// A puzzle that the command could take, but a shared server should not.
    pub fn too_large(what: &str, limit: usize, unit: &str) -> Self {
        let message = format!("{what} is past the server's limit of {limit} {unit}");
        Self::new(message, "solve it with the gridmin command, whose limits are far higher")
    }

    /// A fault of ours. Its cause, if it was a panic, is on standard error.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(format!("gridmin failed: {cause}"), "this is a bug; please report it with the puzzle")
            .with_status(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status: status.into(), ..self }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the request's field that is at fault. A line and a column count within its text.
    pub fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self { line_and_column: Some((line, column)), ..self }
    }
}

impl From<gridmin::Error> for Refusal {
    fn from(error: gridmin::Error) -> Self {
        Self {
            help: error.help().map(Into::into),
            line_and_column: error.place().map(|place| (place.line(), place.column())),
            ..Self::new(error.message(), "")
        }
    }
}

/// For the library's errors about one field.
pub fn blame(field: &str) -> impl FnOnce(gridmin::Error) -> Refusal {
    move |error| Refusal::from(error).in_field(field)
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self { status, message, help, field, line_and_column } = self;
        let (line, column) = line_and_column.unzip();
        let error = json!({"message": message, "help": help, "field": field, "line": line, "column": column});
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, Json(json!({"error": error}))).into_response()
    }
}
