//! One NumPy array: its header, and then its elements a few rows at a time.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use super::block::{float, half, integer, text};
use super::npy_header::Header;
use crate::read::bytes::guard::guarded;
use crate::read::bytes::limits::{MAX_DEPTH, MAX_LINE};
use crate::read::bytes::section::Section;
use crate::read::bytes::store::{MAX_COPY, Store};
use crate::read::bytes::unpack::Stream;
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{NoPuzzles, TooLarge};
use crate::read::rows::row::Value;
use crate::record::Scalar;

const WHAT: &str = "NumPy file";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Bool,
    Int,
    Uint,
    Float,
    ByteStr,
    UnicodeStr,
}

/// The type of an array's elements.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    kind: Kind,
    pub bytes: usize,
    is_big_endian: bool,
}

impl Element {
    /// That of a code such as `<i4`: the byte order, the kind and the size. The error says what else the array is.
    fn of(code: Option<&str>) -> Result<Self, String> {
        let code =
            code.ok_or("a structured array, which is not read: save each field as an array of an .npz")?;
        let (kind, size) =
            code.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1).unwrap_or_default();
        let (kind, bytes) = match (kind, size.parse().unwrap_or(0)) {
            ("b", 1) => (Kind::Bool, 1),
            ("i", size @ (1 | 2 | 4 | 8)) => (Kind::Int, size),
            ("u", size @ (1 | 2 | 4 | 8)) => (Kind::Uint, size),
            ("f", size @ (2 | 4 | 8)) => (Kind::Float, size),
            ("S", size @ 1..=MAX_LINE) => (Kind::ByteStr, size),
            ("U", size @ 1..=MAX_LINE) => (Kind::UnicodeStr, 4 * size),
            ("O", _) => return Err("an array of pickled Python objects, which is not read: save it with .astype(str) or .astype(int)".into()),
            _ => return Err(format!("an array of type {code}, which is not read: save it as integers or strings")),
        };
        Ok(Self { kind, bytes, is_big_endian: code.starts_with('>') })
    }

    /// The most characters in one, if it is a string.
    pub fn characters(self) -> Option<usize> {
        match self.kind {
            Kind::ByteStr => Some(self.bytes),
            Kind::UnicodeStr => Some(self.bytes / 4),
            _ => None,
        }
    }

    pub fn scalar(self) -> Scalar {
        match self.kind {
            Kind::Bool => Scalar::Bool,
            Kind::Int | Kind::Uint => {
                Scalar::Integer { bits: 8 * self.bytes as u8, is_signed: self.kind == Kind::Int }
            }
            Kind::Float if self.bytes == 8 => Scalar::Double,
            Kind::Float => Scalar::Float,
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
            (Kind::ByteStr | Kind::UnicodeStr, _) => return None,
            (Kind::Float, 2) => half(self.bits(bytes) as u16).into(),
            (Kind::Float, 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (Kind::Float, _) => f64::from_bits(self.bits(bytes)),
            (Kind::Int, _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        })
    }

    #[inline]
    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    /// The value of some elements in C order: lists of this shape.
    #[inline]
    pub fn value<'a>(self, bytes: &'a [u8], shape: &[usize]) -> Value<'a> {
        let [count, inner @ ..] = shape else { return self.scalar_value(bytes) };
        let is_square = inner == [*count];
        if let Some(numbers) = (inner.is_empty() || is_square).then(|| self.small_numbers(bytes)).flatten() {
            return Value::Numbers { numbers, is_square };
        }
        let mut list = vec![b'['];
        for (place, part) in bytes.chunks((bytes.len() / count.max(&1)).max(1)).enumerate() {
            list.extend((place > 0).then_some(b','));
            self.value(part, inner).write_literal(&mut list);
        }
        list.push(b']');
        Value::Literal(list.into())
    }

    fn scalar_value(self, bytes: &[u8]) -> Value<'_> {
        match self.kind {
            Kind::Bool => Value::word((self.bits(bytes) != 0).to_string()),
            Kind::Int => integer(self.signed(bytes).into()),
            Kind::Uint => integer(self.bits(bytes).into()),
            Kind::Float if self.bytes == 8 => float(f64::from_bits(self.bits(bytes))),
            Kind::Float => float(self.number(bytes).unwrap_or_default() as f32),
            Kind::ByteStr => text(unpadded(bytes)),
            Kind::UnicodeStr => {
                let character = |unit| char::from_u32(self.bits(unit) as u32).unwrap_or('\u{FFFD}');
                let mut text = self
                    .low_bytes::<4>(bytes)
                    .unwrap_or_else(|| bytes.chunks(4).map(character).collect::<String>().into());
                text.truncate(unpadded(&text).len());
                Value::Text(text.into())
            }
        }
    }

    /// The elements, if they are integers that are all from 0 to 127.
    #[inline]
    fn small_numbers(self, bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
        match self.bytes {
            _ if bytes.is_empty() || !matches!(self.kind, Kind::Int | Kind::Uint) => None,
            1 => bytes.is_ascii().then_some(bytes.into()),
            2 => self.low_bytes::<2>(bytes).map(Cow::Owned),
            4 => self.low_bytes::<4>(bytes).map(Cow::Owned),
            _ => self.low_bytes::<8>(bytes).map(Cow::Owned),
        }
    }

    /// Units of `N` bytes, if all are below 128.
    fn low_bytes<const N: usize>(self, bytes: &[u8]) -> Option<Vec<u8>> {
        let units = || bytes.as_chunks::<N>().0.iter().map(|unit| self.bits(unit));
        (units().fold(0, |all, unit| all | unit) < 128).then(|| units().map(|unit| unit as u8).collect())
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
            let header = Header::read(&mut stream)?;
            let refusal =
                |kind, what: &str| ReadError::new(kind, None, format!("{} is {what}", subject(name)));
            let element =
                Element::of(header.type_code.as_deref()).map_err(|what| refusal(NoPuzzles, &what))?;
            let shape = header.shape;
            let bytes = |shape: &[usize]| {
                shape.iter().fold(element.bytes as u64, |bytes, &count| bytes.saturating_mul(count as u64))
            };
            let (left, row_bytes) = (bytes(&shape), bytes(shape.get(1..).unwrap_or_default()));
            if row_bytes > MAX_LINE as u64 || shape.len() > MAX_DEPTH {
                return Err(
                    refusal(TooLarge, "an array whose rows are larger than the limit of 1 MiB").into()
                );
            } else if header.is_fortran && shape.len() > 1 && left > 0 {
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
        let digit = |bytes| element.value(bytes, &[]).text().parse().ok();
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
