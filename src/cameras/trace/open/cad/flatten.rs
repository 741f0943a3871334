//! A CAD file's entities as a sketch, with every block in its place.

use std::collections::BTreeSet;

use acadrust::entities::{EntityCommon, EntityType, Insert};
use acadrust::objects::ObjectType;
use acadrust::types::{Color, Matrix3, Matrix4, Vector3};
use acadrust::{CadDocument, Handle};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::faces::{self, Face};
use super::{curves, lettering, shapes};
use crate::cameras::formats::raster::luma;
use crate::cameras::trace::sketch::{Mark, PATTERN, Pen, Sketch, too_large};
use crate::words::counted;
use crate::{Error, Note};

const DEEPEST: usize = 32;

/// What an entity takes from the inserts round it.
#[derive(Clone, Copy)]
struct Setting {
    place: Matrix4,
    /// What a block has on layer 0 takes this one.
    layer: usize,
    /// An insert on a frozen layer hides all that it holds, whatever the layers of that.
    is_frozen: bool,
    clip: Option<usize>,
    depth: usize,
}

struct Walk<'a> {
    file: &'a CadDocument,
    sketch: Sketch,
    faces: Vec<Face>,
    /// The files of the external references that are in view.
    references: BTreeSet<&'a str>,
    /// Solids and other programs' objects.
    unread: usize,
}

pub fn flatten(file: &CadDocument, notes: &mut Vec<Note>) -> Result<Sketch, Error> {
    let mut walk =
        Walk { file, sketch: Sketch::default(), faces: Vec::new(), references: BTreeSet::new(), unread: 0 };
    let setting = Setting {
        place: Matrix4::identity(),
        layer: walk.layer("0")?,
        is_frozen: false,
        clip: None,
        depth: 0,
    };
    file.model_space_entities().try_for_each(|entity| walk.entity(entity, setting))?;
    let Walk { mut sketch, faces, references, unread, .. } = walk;
    faces::cut(&faces, &mut sketch)?;
    // The order of drawing is not read, so no fill may hide a line.
    sketch.marks.sort_by_key(|mark| matches!(mark.pen, Pen::Line { .. }));
    if !references.is_empty() {
        let names: Vec<_> = references.iter().take(20).map(|name| format!("`{name:.120}`")).collect();
        let text = format!(
            "any walls in other files are missing; bind these external references and save again: {}",
            names.join(", ")
        );
        notes.push(Note::new("reading", text));
    }
    if unread > 0 {
        let what = counted(unread, "object");
        notes.push(Note::new(
            "reading",
            format!("{what} (3D solids or custom kinds) not read; if walls are missing, explode them or export a PDF"),
        ));
    }
    Ok(sketch)
}

impl Walk<'_> {
    fn layer(&mut self, name: &str) -> Result<usize, Error> {
        let file = self.file;
        self.sketch.layer(name, || file.layers.get(name).is_none_or(|it| !it.flags.off && !it.flags.frozen))
    }

    fn layer_of(&mut self, common: &EntityCommon, setting: Setting) -> Result<usize, Error> {
        if setting.is_frozen || common.layer == "0" { Ok(setting.layer) } else { self.layer(&common.layer) }
    }

    fn entity(&mut self, entity: &EntityType, setting: Setting) -> Result<(), Error> {
        self.sketch.spend(1)?;
        let common = entity.common();
        if common.invisible {
            return Ok(());
        }
        let (layer, clip) = (self.layer_of(common, setting)?, setting.clip);
        if let EntityType::Insert(insert) = entity {
            return self.insert(insert, Setting { layer, ..setting });
        }
        if let Some(shape) = shapes::shape(entity) {
            let place = from_above(setting.place * plane(shape.normal), shape.elevation);
            let (pen, shade) = match shape.pen {
                Pen::Line { width, .. } => {
                    let dashes = self.is_dashed(common, layer).then_some([0.0; 2]);
                    (
                        Pen::Line {
                            width: width.abs() * place.determinant().abs().sqrt(),
                            is_capped: false,
                            dashes,
                        },
                        0,
                    )
                }
                fill => (fill, shade_of(entity)),
            };
            return self.sketch.add(Mark { path: place * shape.path, pen, shade, opacity: 255, layer, clip });
        }
        for corners in faces::of(entity) {
            self.sketch.spend(corners.len())?;
            self.faces.push(Face {
                corners: corners.into_iter().map(|it| setting.place.transform_point(it)).collect(),
                layer,
                clip,
            });
        }
        self.label(lettering::lines(entity), setting, layer)?;
        let is_unread = matches!(
            entity,
            EntityType::Solid3D(_)
                | EntityType::Body(_)
                | EntityType::Surface(_)
                | EntityType::Region(_)
                | EntityType::Unknown(_)
        );
        self.unread += usize::from(is_unread && self.sketch.layers[layer].is_on);
        Ok(())
    }

    fn label(&mut self, lines: Vec<lettering::Line>, setting: Setting, layer: usize) -> Result<(), Error> {
        for line in lines {
            self.sketch.spend(line.text.len())?;
            let place = from_above(setting.place * plane(line.normal), 0.0);
            self.sketch.add_label(line.label(place, layer), setting.clip);
        }
        Ok(())
    }

    fn is_dashed(&self, common: &EntityCommon, layer: usize) -> bool {
        let name = match common.linetype.is_empty() || common.linetype.eq_ignore_ascii_case("ByLayer") {
            true => self.file.layers.get(&self.sketch.layers[layer].name).map_or("", |it| &it.line_type),
            false => &common.linetype,
        };
        let name = name.to_ascii_lowercase();
        ["dash", "hidden", "overhead", "phantom", "center"].iter().any(|word| name.contains(word))
    }

    fn insert(&mut self, insert: &Insert, setting: Setting) -> Result<(), Error> {
        let file = self.file;
        let Some(block) = file.block_records.get(&insert.block_name) else { return Ok(()) };
        if setting.depth == DEEPEST {
            return Err(too_large().with_help("a block in it may hold itself: export only the floor plan"));
        }
        let layer = &self.sketch.layers[setting.layer];
        if (block.flags.is_xref || block.flags.is_xref_overlay) && layer.is_on {
            self.references.insert(if block.xref_path.is_empty() { &block.name } else { &block.xref_path });
        }
        let is_frozen = setting.is_frozen || file.layers.get(&layer.name).is_some_and(|it| it.flags.frozen);
        for attribute in insert.attributes.iter().filter(|it| !it.flags.invisible && !it.common.invisible) {
            let layer = self.layer_of(&attribute.common, Setting { is_frozen, ..setting })?;
            self.label(vec![lettering::attribute(attribute)], setting, layer)?;
        }
        let moved = |by: Vector3| Matrix4::translation(by.x, by.y, by.z);
        let turned = setting.place
            * plane(insert.normal)
            * moved(insert.insert_point)
            * Matrix4::rotation_z(insert.rotation);
        let scaled =
            Matrix4::scaling(insert.x_scale(), insert.y_scale(), insert.z_scale()) * moved(-block.base_point);
        for row in 0..insert.row_count.max(1) {
            for column in 0..insert.column_count.max(1) {
                self.sketch.spend(1)?;
                let step = Vector3::new(
                    f64::from(column) * insert.column_spacing,
                    f64::from(row) * insert.row_spacing,
                    0.0,
                );
                let place = turned * moved(step) * scaled;
                let clip = match boundary(file, insert) {
                    Some(outline) => {
                        Some(self.sketch.add_clip(from_above(place, 0.0) * outline, true, setting.clip)?)
                    }
                    None => setting.clip,
                };
                let inner = Setting { place, is_frozen, clip, depth: setting.depth + 1, ..setting };
                file.entities_in_block(&block.name).try_for_each(|entity| self.entity(entity, inner))?;
            }
        }
        Ok(())
    }
}

/// What XCLIP leaves of an insert, in its block's coordinates.
fn boundary(file: &CadDocument, insert: &Insert) -> Option<BezPath> {
    let entry = |dictionary: Handle, key: &str| match file.objects.get(&dictionary)? {
        ObjectType::Dictionary(it) => it.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1),
        _ => None,
    };
    let handle = entry(entry(insert.common.xdictionary_handle?, "ACAD_FILTER")?, "SPATIAL")?;
    let ObjectType::SpatialFilter(filter) = file.objects.get(&handle)? else { return None };
    let corners: Vec<_> = filter.boundary_points.iter().map(|it| (Point::new(it.x, it.y), 0.0)).collect();
    let outline = match corners[..] {
        [] | [_] => return None,
        [(one, _), (other, _)] => Rect::from_points(one, other).to_path(0.0),
        _ => curves::polyline(&corners, true),
    };
    filter.display_enabled.then(|| from_above(filter.inverse_block_transform, 0.0) * outline)
}

/// A solid fill keeps a true colour. An indexed one is chosen for a dark screen, and prints dark.
fn shade_of(entity: &EntityType) -> u8 {
    match (entity, entity.common().color) {
        (EntityType::Hatch(hatch), _) if !hatch.is_solid => PATTERN,
        (_, Color::Rgb { r, g, b }) => luma([r, g, b, 255]),
        (_, Color::Index(9 | 254 | 255)) => 215,
        _ => 110,
    }
}

/// From the coordinates in a plane with this normal to those of the world.
fn plane(normal: Vector3) -> Matrix4 {
    match normal.x == 0.0 && normal.y == 0.0 && normal.z >= 0.0 {
        true => Matrix4::identity(),
        false => Matrix4::from_matrix3(Matrix3::arbitrary_axis(normal)),
    }
}

/// What a transform does to a level plane, seen from above.
fn from_above(Matrix4 { m: [x, y, ..] }: Matrix4, elevation: f64) -> Affine {
    Affine::new([x[0], y[0], x[1], y[1], x[3] + x[2] * elevation, y[3] + y[2] * elevation])
}
