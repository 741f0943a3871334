//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

/// A test holds this list to the folder.
const FILES: &[(&str, &str)] = embedded![
    "address.js",
    "api.js",
    "bracket.js",
    "cameras/downloads.js",
    "cameras/draw.js",
    "cameras/editor.js",
    "cameras/example.js",
    "cameras/glyphs.js",
    "cameras/inspector.js",
    "cameras/merging.js",
    "cameras/notes.js",
    "cameras/plan.js",
    "cameras/reading.js",
    "cameras/report.js",
    "cameras/shadows.js",
    "cameras/sides.js",
    "cameras/sight.js",
    "cameras/tools.js",
    "dom.js",
    "editor.js",
    "grid.js",
    "icons.svg",
    "index.html",
    "lights/board.js",
    "lights/draw.js",
    "lights/editor.js",
    "lights/play.js",
    "lights/report.js",
    "lights/rules.js",
    "link.js",
    "logo.svg",
    "main.js",
    "open.js",
    "paint.js",
    "pointers.js",
    "recognise.js",
    "remembered.js",
    "result.js",
    "run.js",
    "session.js",
    "stage.js",
    "style/cards.css",
    "style/colours.css",
    "style/controls.css",
    "style/dialogs.css",
    "style/layout.css",
    "style/small.css",
    "style/stage.css",
    "viewport.js",
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, content)| {
        let address = format!("/{}", path.trim_end_matches("index.html"));
        router.route(&address, get(([(header::CONTENT_TYPE, media_type(path))], content)))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
