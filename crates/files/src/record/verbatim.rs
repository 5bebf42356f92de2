//! The bytes that records came from, for a filter that copies its input.

/// A record's bytes, and those between it and the record before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verbatim<'a> {
    lead: &'a [u8],
    joint: &'a [u8],
    text: &'a [u8],
}

impl<'a> Verbatim<'a> {
    /// What belongs to no record, such as a header, a comment or an opening bracket. A filter always keeps it.
    pub fn lead(self) -> &'a [u8] {
        self.lead
    }

    /// What only parts it from the record before, such as a comma in a JSON array.
    pub fn joint(self) -> &'a [u8] {
        self.joint
    }

    /// The record itself.
    pub fn text(self) -> &'a [u8] {
        self.text
    }
}

/// The bytes of a chunk, cut into three parts for each record.
#[derive(Debug, Default)]
pub(crate) struct ChunkBytes {
    pub bytes: Vec<u8>,
    /// Where each record's lead, joint and text end.
    pub ends: Vec<[usize; 3]>,
}

impl ChunkBytes {
    /// The parts of the record at this place in the chunk.
    pub fn of_record(&self, place: usize) -> Verbatim<'_> {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before][2]);
        let [lead, joint, text] = self.ends[place];
        Verbatim {
            lead: &self.bytes[start..lead],
            joint: &self.bytes[lead..joint],
            text: &self.bytes[joint..text],
        }
    }
}
