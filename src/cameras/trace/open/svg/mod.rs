//! SVG, rendered without opening anything that it links to.

mod record;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree, roxmltree};
use rustc_hash::FxHashMap;

use super::{Choice, Drawing, Format, Grey, LEAST_PLAN, Look, Unit, View, damaged};
use crate::cameras::formats::raster;
use crate::cameras::trace::paint::grey;
use crate::cameras::trace::sketch::too_large;
use crate::draw::{render_svg, svg_options};
use crate::words::counted;
use crate::{Error, Note, Place};
use record::{FIXED_STROKE, Recorder};

/// Drawing programs nest a few dozen groups. Each takes stack.
const DEEPEST: u32 = 128;
/// With their `use` copies. The parser keeps over a kilobyte for each.
const MOST_ELEMENTS: usize = 250_000;
/// Of path data and the like, with the copies. Embedded images do not count.
const MOST_BYTES: usize = 60 << 20;

pub(super) fn open(bytes: &[u8], choice: &Choice, notes: &mut Vec<Note>) -> Result<Drawing, Error> {
    let text = with_fixed_strokes_marked(&String::from_utf8_lossy(bytes));
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: 4 * MOST_ELEMENTS as u32,
        ..Default::default()
    };
    let xml = roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        let (line, column) = (error.pos().row as usize, error.pos().col as usize);
        let whole_line = text.trim_start().lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let offset = whole_line.chars().take(column.saturating_sub(1)).map(char::len_utf8).sum();
        match (line, column) {
            _ if error == roxmltree::Error::NodesLimitReached => too_large(),
            (1, 1) => damaged(Format::Svg, &error),
            _ => damaged(Format::Svg, &error).at(Place::in_line(line, whole_line.as_bytes(), offset)),
        }
    })?;

    if unfolds_too_far(&xml) {
        return Err(too_large());
    }

    let (left_out, pixels) = (AtomicU64::new(0), AtomicU64::new(0));
    let leave_out = || {
        left_out.fetch_add(1, Relaxed);
        None
    };
    let embedded = ImageHrefResolver::default_data_resolver();
    let images = || ImageHrefResolver {
        resolve_string: Box::new(|_, _| leave_out()),
        resolve_data: Box::new(|mime, data, options| {
            match (raster::size(&data), embedded(mime, data, options)) {
                (Some(size), image @ Some(ImageKind::PNG(_) | ImageKind::JPEG(_))) => {
                    pixels.fetch_max(size.area() as u64, Relaxed);
                    image
                }
                (_, image @ Some(ImageKind::SVG(_))) => image,
                _ => leave_out(),
            }
        }),
    };
    let parsed =
        |style| parse(&xml, style, usvg::Options { image_href_resolver: images(), ..svg_options(&[]) });
    // Blurs and shadows are slow, and only smear the walls.
    let tree = parsed("* { filter: none !important }")?;
    choice.admit(pixels.load(Relaxed))?;
    if let count @ 1.. = left_out.load(Relaxed) {
        let images = counted(count, "image");
        notes.push(format!("{images} left out: only PNG, JPEG and SVG embedded in the file are read").into());
    }

    let width = xml.root_element().attribute("width").unwrap_or_default().trim();
    let is_on_paper = ["mm", "cm", "in", "pt", "pc"].iter().any(|unit| width.ends_with(unit));
    let size = [tree.size().width(), tree.size().height()].map(f64::from);
    let mut recorder = Recorder { names: layer_names(&xml), ..Recorder::default() };
    recorder.record(tree.root())?;
    let is_all_sketched = recorder.unsketched < LEAST_PLAN * size[0] * size[1];
    // The renderer would scale every stroke.
    let look = match recorder.has_fixed_strokes && is_all_sketched {
        true => Look::Sketch,
        false => Look::Renderer(Box::new(move |view, _| render(&tree, view))),
    };
    let mut drawing = Drawing::new(Format::Svg, size, recorder.sketch, look);
    drawing.is_all_sketched = is_all_sketched;
    if text.contains("filter") {
        let whole = parsed("")?;
        drawing.veiled = Some(Box::new(move |view, _| render(&whole, view)));
    }
    drawing.paper_unit = is_on_paper.then_some(Unit::In.metres() / 96.0);
    Ok(drawing)
}

fn unfolds_too_far(xml: &roxmltree::Document<'_>) -> bool {
    let ids: FxHashMap<_, _> =
        xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let (mut pending, mut elements, mut bytes) = (vec![xml.root_element()], 0, 0);
    while let Some(top) = pending.pop() {
        for node in top.descendants().filter(roxmltree::Node::is_element) {
            let (links, others): (Vec<_>, Vec<_>) = node.attributes().partition(|it| it.name() == "href");
            elements += 1;
            bytes += others.iter().map(|it| it.value().len()).sum::<usize>();
            let copied = links.first().filter(|_| node.has_tag_name("use"));
            pending.extend(copied.and_then(|link| ids.get(link.value().strip_prefix('#')?)));
        }
        if elements > MOST_ELEMENTS || bytes > MOST_BYTES {
            return true;
        }
    }
    false
}

/// The parser drops `vector-effect`, but keeps a mitre limit. So the one is rewritten as the other.
fn with_fixed_strokes_marked(text: &str) -> String {
    let mut pieces = text.split("vector-effect");
    let mut marked = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .trim_start()
            .strip_prefix(':')
            .and_then(|it| it.trim_start().strip_prefix("non-scaling-stroke"))
        {
            Some(rest) => marked.extend([
                &format!("stroke-miterlimit:{FIXED_STROKE}"),
                " !important",
                rest.trim_start().trim_start_matches("!important"),
            ]),
            None => marked.extend(["vector-effect", piece]),
        }
    }
    marked
}

/// For the id of each group that is a layer, its name. Inkscape marks its layers, and other programs write
/// them as the outermost groups.
fn layer_names(xml: &roxmltree::Document<'_>) -> FxHashMap<String, String> {
    let name = |group: roxmltree::Node<'_, '_>| {
        let own = |name: &str| group.attributes().find(|it| it.name() == name).map(|it| it.value());
        let (id, is_outermost) = (own("id")?, group.parent() == Some(xml.root_element()));
        let is_numbered = id.strip_prefix('g').is_some_and(|rest| rest.starts_with(char::is_numeric));
        (own("groupmode") == Some("layer") || is_outermost && !is_numbered)
            .then(|| (id.into(), own("label").unwrap_or(id).into()))
    };
    xml.descendants().filter(|node| node.has_tag_name("g")).filter_map(name).collect()
}

fn parse(xml: &roxmltree::Document<'_>, style: &str, options: usvg::Options<'_>) -> Result<Tree, Error> {
    let style_sheet = Some(format!(
        r#"{style} [vector-effect="non-scaling-stroke"] {{ stroke-miterlimit: {FIXED_STROKE} !important }}"#
    ));
    let options = usvg::Options { max_depth: DEEPEST, style_sheet, ..options };
    Tree::from_xmltree(xml, &options).map_err(|error| match error {
        usvg::Error::InvalidSize => {
            Error::new("the SVG has no size").with_help("give it a width and a height")
        }
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => too_large(),
        _ => damaged(Format::Svg, &error),
    })
}

fn render(tree: &Tree, view: View) -> Result<Grey, Error> {
    let mut pixmap = Pixmap::new(view.size[0] as u32, view.size[1] as u32).ok_or_else(too_large)?;
    pixmap.fill(Color::WHITE);
    let [a, b, c, d, e, f] = view.to_pixels().as_coeffs().map(|it| it as f32);
    render_svg(tree, Transform::from_row(a, b, c, d, e, f), &mut pixmap)
        .map_err(|reason| damaged(Format::Svg, &reason))?;
    Ok(grey(view.size, pixmap.data()))
}
