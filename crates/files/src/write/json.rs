//! A record as a JSON object.

use super::cells::CellKind;
use super::header::Content;
use super::row::{Row, spell_field};

/// Appends the object. It lacks the fields that its record lacks, and may have some that the first records did not.
#[inline]
pub(super) fn write_object(row: &Row, out: &mut Vec<u8>, spare: &mut Vec<u8>) {
    let header = row.header;
    let mut separator = b'{';
    for heading in &header.headings {
        if header.can_grow
            && matches!(heading.content, Content::Carried(place) if row.carried(place).is_none())
        {
            continue;
        }
        out.push(separator);
        out.extend_from_slice(heading.json_key.as_bytes());
        write_value(out, spare, |out| row.spell(heading.content, out));
        separator = b',';
    }
    if header.can_grow {
        write_late_members(row, out, spare);
    }
    out.push(b'}');
}

#[inline]
fn write_late_members(row: &Row, out: &mut Vec<u8>, spare: &mut Vec<u8>) {
    for (field, origin) in row.late_fields() {
        let is_other_field =
            |name: &str| name != field.name() && row.late_fields().any(|(other, _)| other.name() == name);
        out.push(b',');
        write_string(&row.header.free_name(field.name(), origin.is_displaced(), is_other_field), out);
        out.push(b':');
        write_value(out, spare, |out| spell_field(field, out));
    }
    if !row.rule_words().is_empty() && !row.header.has(Content::Rules) {
        out.extend_from_slice(b",\"rules\":");
        write_string(row.rule_words(), out);
    }
}

/// Most values are plain text, so each is spelled after an opening quote, and any other kind is mended afterwards.
#[inline(always)]
fn write_value(out: &mut Vec<u8>, spare: &mut Vec<u8>, spell: impl FnOnce(&mut Vec<u8>) -> CellKind) {
    let start = out.len();
    out.push(b'"');
    match spell(out) {
        CellKind::Plain | CellKind::Digits => out.push(b'"'),
        CellKind::Json => _ = out.remove(start),
        CellKind::Missing => {
            out.truncate(start);
            out.extend_from_slice(b"null");
        }
        CellKind::Text => {
            spare.clear();
            spare.extend_from_slice(&out[start + 1..]);
            out.truncate(start);
            write_string(&String::from_utf8_lossy(spare), out);
        }
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    // Writing to memory does not fail.
    _ = serde_json::to_writer(out, text);
}
