//! From the bytes of a DXF or a DWG to its document, within limits.

use std::io::Cursor;

use acadrust::notification::NotificationType;
use acadrust::{CadDocument, DwgReadOptions, DwgReader, DxfReader};
use memchr::memmem;

use super::super::{Format, abandon, damaged, guarded};
use crate::words::grouped;
use crate::{Error, Place};

/// Of entities, vertices and objects. The parser keeps about a kilobyte for each.
const MOST_RECORDS: usize = 300_000;
/// Of a DWG's sections.
const MOST_UNPACKED: usize = 100 << 20;

pub fn load(bytes: &[u8], format: Format) -> Result<CadDocument, Error> {
    guarded(format, || if format == Format::Dwg { dwg(bytes) } else { dxf(bytes) })
}

fn dwg(bytes: &[u8]) -> Result<CadDocument, Error> {
    let options = DwgReadOptions::default()
        .with_max_decompressed_bytes(MOST_UNPACKED)
        .with_mesh_limits(MOST_RECORDS, 4 * MOST_RECORDS)
        .with_deferred_solid_reference_point()
        .without_roundtrip_data();
    let mut entities = 0;
    let counted = |_: &CadDocument, entity| {
        entities += 1;
        if entities > MOST_RECORDS { abandon(too_many(Format::Dwg)) } else { Some(entity) }
    };
    let read = DwgReader::from_stream_with_options(Cursor::new(bytes), options).read_visiting(counted);
    let document = read.map_err(|error| match error.to_string() {
        // The parser catches the way out, and calls it damage.
        reason if entities > MOST_RECORDS || reason.contains("max_decompressed_bytes") => {
            too_many(Format::Dwg)
        }
        reason => damaged(Format::Dwg, &reason),
    })?;
    // The parser carries on past damage, and the plan would lack walls.
    let is_damage = |it: &&acadrust::notification::Notification| {
        it.notification_type == NotificationType::Error || it.message.contains("checksum mismatch")
    };
    let damage = document.notifications.iter().find(is_damage).map(|it| damaged(Format::Dwg, &it.message));
    damage.map_or(Ok(document), Err)
}

fn dxf(bytes: &[u8]) -> Result<CadDocument, Error> {
    if memmem::find(&bytes[bytes.len().saturating_sub(256)..], b"EOF").is_none() {
        return Err(damaged(Format::Dxf, &"its end is missing"));
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii();
    let records = match bytes.starts_with(b"AutoCAD Binary DXF") {
        // A record starts with the code 0 and its name in capitals.
        true => {
            bytes.windows(4).filter(|it| it[0] == 0 && it[1..].iter().all(u8::is_ascii_uppercase)).count()
        }
        false => check_text(bytes)?,
    };
    if records > MOST_RECORDS {
        return Err(too_many(Format::Dxf));
    }
    let read = DxfReader::from_reader(Cursor::new(bytes.to_vec())).and_then(DxfReader::read);
    read.map_err(|error| damaged(Format::Dxf, &error))
}

/// Counts the records, and refuses a coordinate that is no number: the parser would read it as 0.
fn check_text(bytes: &[u8]) -> Result<usize, Error> {
    let mut lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).zip(1..);
    let (mut records, mut points) = (0, 0);
    while let Some(((code, _), (value, line))) = lines.next().zip(lines.next()) {
        match code {
            b"0" if value == b"EOF" || records > MOST_RECORDS => break,
            b"0" => records += 1,
            [b'1' | b'2', b'0'..=b'8'] => {
                if str::from_utf8(value).ok().and_then(|text| text.parse::<f64>().ok()).is_none() {
                    return Err(damaged(Format::Dxf, &"a coordinate is not a number")
                        .at(Place::in_line(line, value, 0)));
                }
                points += 1;
            }
            _ => {}
        }
    }
    Ok(records.max(points / 20))
}

fn too_many(format: Format) -> Error {
    Error::new(format!(
        "the {} is past the limit of {} entities",
        format.name(),
        grouped(MOST_RECORDS as u64)
    ))
    .with_help("purge it, or export only the floor plan")
    .of_kind("limit")
}
