//! One NumPy array: its header, and then its elements a few rows at a time.

use std::io::{self, Cursor, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::columns::{Plain, float, half, integer, text};
use super::guard::guarded;
use super::section::Section;
use super::store::{MAX_COPY, Store};
use super::value::{Item, Value};
use super::{MAX_DEPTH, MAX_LINE};
use crate::ReadError;
use crate::ReadErrorKind::{NoPuzzles, TooLarge};
use crate::read::unpack::Stream;
use crate::record::Scalar;

const WHAT: &str = "NumPy file";
/// NumPy itself refuses a longer header.
const MAX_HEADER: u64 = 10_000;

/// The type of an array's elements.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    kind: TypeChar,
    pub bytes: usize,
    is_big_endian: bool,
}

impl Element {
    fn of(dtype: &DType) -> Result<Self, String> {
        let DType::Plain(plain) = dtype else {
            return Err(
                "a structured array, which is not read: save each field as an array of an .npz".into()
            );
        };
        let (kind, bytes) = (plain.type_char(), plain.num_bytes().unwrap_or(0));
        match (kind, bytes) {
            (TypeChar::Object, _) => Err("an array of pickled Python objects, which is not read: \
                                          save it with .astype(str) or .astype(int)"
                .into()),
            (TypeChar::Bool, 1)
            | (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8)
            | (TypeChar::Float, 2 | 4 | 8)
            | (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..=MAX_LINE) => {
                Ok(Self { kind, bytes, is_big_endian: plain.endianness() == Endianness::Big })
            }
            _ => Err(format!("an array of type {plain}, which is not read: save it as integers or strings")),
        }
    }

    /// The most characters in one, if it is a string.
    pub fn characters(self) -> Option<usize> {
        match self.kind {
            TypeChar::ByteStr => Some(self.bytes),
            TypeChar::UnicodeStr => Some(self.bytes / 4),
            _ => None,
        }
    }

    pub fn scalar(self) -> Scalar {
        match self.kind {
            TypeChar::Bool => Scalar::Bool,
            TypeChar::Int | TypeChar::Uint => {
                Scalar::Integer { bits: 8 * self.bytes as u8, is_signed: self.kind == TypeChar::Int }
            }
            TypeChar::Float if self.bytes == 8 => Scalar::Double,
            TypeChar::Float => Scalar::Float,
            _ => Scalar::Text,
        }
    }

    #[inline]
    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    /// `None` for a string.
    #[inline]
    pub fn number(self, bytes: &[u8]) -> Option<f64> {
        Some(match (self.kind, bytes.len()) {
            (TypeChar::ByteStr | TypeChar::UnicodeStr, _) => return None,
            (TypeChar::Float, 2) => half(self.bits(bytes) as u16).into(),
            (TypeChar::Float, 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(self.bits(bytes)),
            (TypeChar::Int, _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        })
    }

    #[inline]
    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    /// The value of some elements in C order: lists of this shape.
    pub fn value(self, bytes: &[u8], shape: &[usize]) -> Value {
        if let [count, inner @ ..] = shape {
            let parts = bytes.chunks((bytes.len() / count.max(&1)).max(1));
            return Value::List(parts.map(|part| Item::new("", self.value(part, inner))).collect());
        }
        match self.kind {
            TypeChar::Bool => Value::Word((self.bits(bytes) != 0).to_string()),
            TypeChar::Int => integer(self.signed(bytes).into()),
            TypeChar::Uint => integer(self.bits(bytes).into()),
            TypeChar::Float if self.bytes == 8 => float(f64::from_bits(self.bits(bytes))),
            TypeChar::Float => float(self.number(bytes).unwrap_or_default() as f32),
            TypeChar::ByteStr => text(unpadded(bytes)),
            _ => {
                let character = |unit| char::from_u32(self.bits(unit) as u32).unwrap_or('\u{FFFD}');
                let padded: String = bytes.chunks(4).map(character).collect();
                Value::Text(padded.trim_end_matches('\0').into())
            }
        }
    }

    /// See [`Block::plain`](super::columns::Block::plain).
    pub fn plain<'a>(self, bytes: &'a [u8], shape: &[usize], room: &'a mut Vec<u8>) -> Option<Plain<'a>> {
        match (self.kind, shape) {
            (TypeChar::ByteStr, []) => Some(Plain::Text(unpadded(bytes))),
            (TypeChar::UnicodeStr, []) => {
                self.low_bytes::<4>(bytes, room).map(|low| Plain::Text(unpadded(low)))
            }
            (_, [rows, columns]) if rows != columns => None,
            (TypeChar::Int | TypeChar::Uint, [_] | [_, _]) => match self.bytes {
                1 => (self.kind == TypeChar::Uint || bytes.is_ascii()).then_some(bytes),
                2 => self.low_bytes::<2>(bytes, room),
                4 => self.low_bytes::<4>(bytes, room),
                _ => self.low_bytes::<8>(bytes, room),
            }
            .map(Plain::Numbers),
            (TypeChar::Float, [_] | [_, _]) => {
                room.clear();
                for element in bytes.chunks(self.bytes) {
                    let number = self.number(element)?;
                    room.push(
                        Some(number as u8).filter(|&byte| f64::from(byte).to_bits() == number.to_bits())?,
                    );
                }
                Some(Plain::Numbers(room))
            }
            _ => None,
        }
    }

    /// Units of `N` bytes, if all are below 128.
    fn low_bytes<'a, const N: usize>(self, bytes: &[u8], room: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        let mut all = 0;
        room.clear();
        room.extend(bytes.as_chunks::<N>().0.iter().map(|unit| {
            let bits = self.bits(unit);
            all |= bits;
            bits as u8
        }));
        (all < 128).then_some(room)
    }
}

fn unpadded(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

pub struct Array {
    /// Empty unless it is in an `.npz`.
    pub name: String,
    pub element: Element,
    pub shape: Vec<usize>,
    /// Its elements in C order.
    elements: Stream,
    /// Their bytes that are still to be read.
    left: u64,
}

impl Array {
    pub fn open(name: &str, mut stream: Stream) -> Result<Self, ReadError> {
        guarded(WHAT, None, || {
            let header = read_header(&mut stream)?;
            let refusal =
                |kind, what: &str| ReadError::new(kind, None, format!("{} is {what}", subject(name)));
            let element = Element::of(&header.dtype()).map_err(|what| refusal(NoPuzzles, &what))?;
            let shape =
                header.shape().iter().map(|&count| count.try_into()).collect::<Result<Vec<usize>, _>>()?;
            let bytes = |shape: &[usize]| {
                shape.iter().fold(element.bytes as u64, |bytes, &count| bytes.saturating_mul(count as u64))
            };
            let (left, row_bytes) = (bytes(&shape), bytes(shape.get(1..).unwrap_or_default()));
            if row_bytes > MAX_LINE as u64 || shape.len() > MAX_DEPTH {
                return Err(
                    refusal(TooLarge, "an array whose rows are larger than the limit of 1 MiB").into()
                );
            } else if header.order() == Order::Fortran && shape.len() > 1 && left > 0 {
                if left > MAX_COPY {
                    return Err(
                        refusal(TooLarge, "in Fortran order and larger than the limit of 16 GiB").into()
                    );
                }
                stream = Box::new(Reordered::new(stream, &shape, element.bytes, left)?);
            }
            Ok(Self { name: name.into(), element, shape, elements: stream, left })
        })
    }

    /// The numbers among its first elements, which stay to be read.
    pub fn peek(&mut self, count: usize) -> Result<Vec<f64>, ReadError> {
        let (element, wanted) = (self.element, self.left.min((count * self.element.bytes) as u64));
        let mut first = Vec::new();
        guarded(WHAT, None, || Ok(self.elements.by_ref().take(wanted).read_to_end(&mut first)?))?;
        let digit = |bytes| element.value(bytes, &[]).as_text()?.parse().ok();
        let numbers = first
            .chunks_exact(element.bytes)
            .filter_map(|bytes| element.number(bytes).or_else(|| digit(bytes)));
        let (numbers, rest) =
            (numbers.collect(), std::mem::replace(&mut self.elements, Box::new(io::empty())));
        self.elements = Box::new(Cursor::new(first).chain(rest));
        Ok(numbers)
    }

    /// The bytes of its next elements, which start the row `line`.
    pub fn read(&mut self, count: usize, line: u64) -> Result<Vec<u8>, ReadError> {
        guarded(WHAT, Some(line), || {
            let mut bytes = vec![0; count * self.element.bytes];
            self.elements.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => io::Error::other("it has fewer elements than its shape says"),
                _ => error,
            })?;
            self.left -= bytes.len() as u64;
            Ok(bytes)
        })
    }

    /// Once all is read, checks that nothing follows, such as a second array. An archive tests its checksum then.
    pub fn check_end(&mut self) -> Result<(), ReadError> {
        guarded(WHAT, None, || match self.elements.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(TRAILING.into()),
        })
    }
}

const TRAILING: &str = "more follows the array; save several arrays as an .npz";

/// What a message calls an array.
pub fn subject(name: &str) -> &str {
    if name.is_empty() { "this" } else { name }
}

fn read_header(stream: &mut Stream) -> io::Result<NpyHeader> {
    let mut header = vec![0; 12];
    stream.read_exact(&mut header)?;
    let end = if header[6] == 1 { 10 } else { 12 };
    let length = header[8..end].iter().rfold(0, |length, &byte| length << 8 | u64::from(byte));
    if length > MAX_HEADER {
        return Err(io::Error::other("the header is too long"));
    }
    stream.take((end as u64 + length).saturating_sub(12)).read_to_end(&mut header)?;
    // The parser's time doubles with each level of brackets.
    let depths = header[end..].iter().scan(0, |depth, byte| {
        *depth = (*depth + i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte))).max(0);
        Some(*depth)
    });
    match depths.max() {
        Some(7..) => Err(io::Error::other("the header is nested too deeply")),
        _ => NpyHeader::from_reader(&header[..]),
    }
}

/// An array in Fortran order, read in C order. Each row is spread over all of it, so it is copied to a [`Store`].
struct Reordered {
    stored: Section,
    element_bytes: usize,
    rows: u64,
    next_row: u64,
    /// For each element of a row in C order, its place in Fortran order.
    places: Vec<u64>,
    ready: Cursor<Vec<u8>>,
}

impl Reordered {
    fn new(stream: Stream, shape: &[usize], element_bytes: usize, bytes: u64) -> io::Result<Self> {
        let (mut store, mut stream, mut piece) =
            (Store::Memory(Vec::new()), stream.take(bytes + 1), Vec::new());
        while stream.by_ref().take(1 << 20).read_to_end(&mut piece)? > 0 {
            store.append(&piece)?;
            piece.clear();
        }
        let stored = Section::whole(store)?;
        if stored.size() > bytes {
            return Err(io::Error::other(TRAILING));
        }
        let mut places = vec![0];
        for &count in &shape[1..] {
            let stride = places.len() as u64;
            places =
                places.iter().flat_map(|place| (0..count as u64).map(move |i| place + i * stride)).collect();
        }
        let (stored, rows) = (stored.part(0, bytes)?, shape[0] as u64);
        Ok(Self { stored, element_bytes, rows, next_row: 0, places, ready: Cursor::default() })
    }
}

impl Read for Reordered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 && self.next_row < self.rows {
            let (size, row_bytes) = (self.element_bytes, self.element_bytes * self.places.len());
            let rows = (self.rows - self.next_row).min((MAX_LINE / row_bytes) as u64) as usize;
            let (mut ready, mut run) = (vec![0; rows * row_bytes], vec![0; rows * size]);
            for (column, place) in self.places.iter().enumerate() {
                let start = (place * self.rows + self.next_row) * size as u64;
                self.stored.part(start, run.len() as u64)?.read_exact(&mut run)?;
                for (row, element) in ready.chunks_mut(row_bytes).zip(run.chunks(size)) {
                    row[column * size..][..size].copy_from_slice(element);
                }
            }
            (self.ready, self.next_row) = (Cursor::new(ready), self.next_row + rows as u64);
        }
        self.ready.read(buffer)
    }
}
