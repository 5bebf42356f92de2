//! Making a pickle safe to decode.
//!
//! A pickle is a program for a stack machine, in which a few bytes can stand for a huge, deep or circular value. One
//! pass over its opcodes, with no recursion, rewrites it so that each reference is a copy of what it refers to. Every
//! value is then a stretch of bytes that can be decoded alone, in memory proportional to its length.

use std::ops::Range;

use super::stdlib::{NUMBER, text_of_call};
use crate::read::bytes::limits::{MAX_DEPTH, MAX_LINE, MAX_WHOLE};

/// A list of plain numbers that is longer than this is no row of anything.
const MAX_SHARED_ROW: usize = 2500;

const ENDS_EARLY: &str = "the pickle ends early";
const DAMAGED: &str = "the pickle is damaged";
const TOO_LARGE: &str = "the pickle unfolds to more than the limit of 256 MiB";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Mark,
    Sequence,
    /// Its parts are keys and values in turn.
    Map,
    Other,
}

/// A value: the opcodes that build it.
#[derive(Debug)]
pub(super) struct Piece {
    pub bytes: Range<u32>,
    pub kind: Kind,
    depth: u8,
    /// It has been copied, so changing it now would make it hold itself.
    sealed: bool,
    memo: Option<u32>,
    /// Its items, which are kept only if it is too long to decode at once.
    pub parts: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
enum Memo {
    Unset,
    /// Still being built, at this height.
    OnStack(u32),
    Done {
        start: u32,
        end: u32,
        depth: u8,
    },
}

#[derive(Default)]
pub(super) struct Unfolder {
    pub out: Vec<u8>,
    stack: Vec<Piece>,
    memo: Vec<Memo>,
    /// The pieces that exist, on the stack or as parts.
    pieces: usize,
}

/// Takes bytes off the front of a pickle.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| ENDS_EARLY.into())
    }

    fn number(&mut self, width: usize) -> Result<usize, String> {
        let number =
            self.bytes(width)?.iter().rev().fold(0u64, |number, &byte| number << 8 | u64::from(byte));
        Ok(usize::try_from(number).unwrap_or(usize::MAX))
    }

    fn counted(&mut self, width: usize) -> Result<&'a [u8], String> {
        let count = self.number(width)?;
        self.bytes(count)
    }

    fn line(&mut self) -> Result<&'a [u8], String> {
        self.bytes(memchr::memchr(b'\n', self.0).ok_or(ENDS_EARLY)? + 1)
    }

    fn decimal(&mut self) -> Result<usize, String> {
        str::from_utf8(self.line()?.trim_ascii())
            .ok()
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| DAMAGED.into())
    }
}

fn check_module(name: &[u8]) -> Result<(), String> {
    let is = |module: &&str| {
        name.strip_prefix(module.as_bytes()).is_some_and(|rest| matches!(rest, [] | [b'.' | b'\n', ..]))
    };
    match ["numpy", "pandas", "torch"].iter().any(is) {
        true => {
            Err("the pickle holds NumPy, pandas or PyTorch objects: convert them with .tolist() first".into())
        }
        false => Ok(()),
    }
}

/// Opcodes for a string in place of those for a long integer.
fn huge_number(opcodes: &[u8]) -> Result<Vec<u8>, String> {
    let program = (opcodes.len() < 4096).then(|| [opcodes, b"."].concat()).ok_or(DAMAGED)?;
    let number =
        serde_pickle::value_from_slice(&program, serde_pickle::DeOptions::new()).map_err(|_| DAMAGED)?;
    Ok(string(&format!("{NUMBER}{number}")))
}

/// The opcode for a string.
fn string(text: &str) -> Vec<u8> {
    [b"X", &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat()
}

impl Unfolder {
    /// Unfolds each pickle in a file, and returns their values.
    pub fn run(&mut self, file: &[u8]) -> Result<Vec<Piece>, String> {
        let (mut input, mut values) = (Input(file), Vec::new());
        while !input.0.trim_ascii_start().is_empty() {
            self.memo.clear();
            while self.step(&mut input)? {
                if self.out.len() + self.pieces * size_of::<Piece>() + self.memo.len() * size_of::<Memo>()
                    > MAX_WHOLE
                {
                    return Err(TOO_LARGE.into());
                }
            }
            values.push(
                self.stack
                    .pop()
                    .filter(|value| self.stack.is_empty() && value.kind != Kind::Mark)
                    .ok_or(DAMAGED)?,
            );
        }
        Ok(values)
    }

    /// Follows one opcode, as Python's `pickletools` lists them. Returns false at the end of the pickle.
    fn step(&mut self, input: &mut Input) -> Result<bool, String> {
        let before = input.0;
        let opcode = input.bytes(1)?[0];
        let text = match opcode {
            b'.' => return Ok(false),
            0x80 => return input.bytes(1).map(|_| true),
            0x95 => return input.bytes(8).map(|_| true),
            b'p' => return input.decimal().and_then(|key| self.remember(key)),
            b'q' | b'r' => {
                return input.number(if opcode == b'q' { 1 } else { 4 }).and_then(|key| self.remember(key));
            }
            0x94 => return self.remember(self.memo.len()),
            b'g' => return input.decimal().and_then(|key| self.recall(key)),
            b'h' | b'j' => {
                return input.number(if opcode == b'h' { 1 } else { 4 }).and_then(|key| self.recall(key));
            }
            b'K' => input.bytes(1)?,
            b'M' => input.bytes(2)?,
            b'J' => input.bytes(4)?,
            b'G' => input.bytes(8)?,
            b'I' | b'L' | b'F' | b'S' | b'V' => input.line()?,
            b'c' => input.line().and_then(|module| input.line().map(|_| module))?,
            b'U' | b'C' | 0x8A | 0x8C => input.counted(1)?,
            b'T' | b'B' | b'X' | 0x8B => input.counted(4)?,
            0x8D | 0x8E | 0x96 => input.counted(8)?,
            _ => &[],
        };
        if text.len() > MAX_LINE {
            return Err("a string in the pickle is longer than the limit of 1 MiB".into());
        }
        let start = self.out.len() as u32;
        let written = &before[..before.len() - input.0.len()];
        self.reserve(written.len());
        match opcode {
            0x8A | b'L' if text.len() > 8 => self.out.extend(huge_number(written)?),
            _ => self.out.extend(written),
        }
        let height = self.stack.len();
        let below = |count: usize| height.checked_sub(count).ok_or(DAMAGED);
        let mark = || self.stack.iter().rposition(|piece| piece.kind == Kind::Mark).ok_or(DAMAGED);
        match opcode {
            b'(' => self.push(start, Kind::Mark, 0),
            b']' | b')' | 0x8F => self.push(start, Kind::Sequence, 1),
            b'}' => self.push(start, Kind::Map, 1),
            b'l' | b't' | 0x91 => self.build(mark()?, Kind::Sequence)?,
            b'd' => self.build(mark()?, Kind::Map)?,
            0x85..=0x87 => self.build(below(usize::from(opcode - 0x84))?, Kind::Sequence)?,
            b'R' => self.call(below(2)?)?,
            b'b' | 0x81 => self.build(below(2)?, Kind::Other)?,
            0x93 => {
                check_module(self.opcodes(below(2)?).get(2..).unwrap_or_default())?;
                self.build(below(2)?, Kind::Other)?
            }
            b'c' => check_module(text).map(|()| self.push(start, Kind::Other, 0))?,
            b'a' => self.extend(below(1)?)?,
            b's' => self.extend(below(2)?)?,
            b'e' | b'u' | 0x90 => self.extend(mark()?)?,
            b'N' | 0x88 | 0x89 => self.push(start, Kind::Other, 0),
            _ if before.len() - input.0.len() > 1 => self.push(start, Kind::Other, 0),
            // Python pops only while writing a tuple that holds itself.
            b'0' | b'1' => return Err("the pickle holds a value that contains itself".into()),
            _ => return Err(format!("{DAMAGED}: unsupported opcode 0x{opcode:02X}")),
        }
        Ok(true)
    }

    fn opcodes(&self, height: usize) -> &[u8] {
        &self.out[self.stack[height].bytes.start as usize..self.stack[height].bytes.end as usize]
    }

    /// Whether the function at this height makes an `OrderedDict` or a `defaultdict`, whose items are still to come.
    fn calls_dictionary(&self, height: usize) -> bool {
        let (function, arguments) = (self.opcodes(height), self.opcodes(height + 1));
        let names = |name: &[u8]| function.len() < 64 && memchr::memmem::find(function, name).is_some();
        names(b"collections") && (names(b"defaultdict") || (names(b"OrderedDict") && arguments.len() <= 2))
    }

    /// Follows a call of the function at this height. One that `serde-pickle` would make `None` of is turned into
    /// opcodes that drop the function and its arguments, and put a plain dictionary or a string in their place.
    fn call(&mut self, height: usize) -> Result<(), String> {
        let (opcodes, kind) = match text_of_call(self.opcodes(height), self.opcodes(height + 1)) {
            Some(text) => (string(&text), Kind::Other),
            None if self.calls_dictionary(height) => (b"}".into(), Kind::Map),
            None => return self.build(height, Kind::Other),
        };
        self.out.pop();
        self.out.extend(b"00".iter().chain(&opcodes));
        self.build(height, kind)?;
        self.pieces -= self.stack.last_mut().map_or(0, |value| value.parts.drain(..).len());
        Ok(())
    }

    /// Grows by no more than an eighth, since doubling near the limit would reserve twice that.
    fn reserve(&mut self, count: usize) {
        if self.out.capacity() - self.out.len() < count {
            self.out.reserve_exact(count.max(self.out.len() / 8).max(4096));
        }
    }

    fn push(&mut self, start: u32, kind: Kind, depth: u8) {
        self.pieces += 1;
        self.stack.push(Piece {
            bytes: start..self.out.len() as u32,
            kind,
            depth,
            sealed: false,
            memo: None,
            parts: Vec::new(),
        });
    }

    /// Makes a new value of the pieces from height `from` up.
    fn build(&mut self, from: usize, kind: Kind) -> Result<(), String> {
        let start = self.stack[from].bytes.start;
        self.push(start, kind, 1);
        self.stack[from..].rotate_right(1);
        self.extend(from + 1)
    }

    /// Moves the pieces from height `from` up into the value below them.
    fn extend(&mut self, from: usize) -> Result<(), String> {
        let mut parts = self.stack.split_off(from);
        self.pieces -= parts.extract_if(..1.min(parts.len()), |part| part.kind == Kind::Mark).count();
        let owner = self.stack.last_mut().filter(|owner| owner.kind != Kind::Mark).ok_or(DAMAGED)?;
        if owner.sealed {
            return Err("the pickle holds a list that contains itself".into());
        }
        for mut part in parts {
            if part.kind == Kind::Mark {
                return Err(DAMAGED.into());
            } else if let Some(key) = part.memo {
                self.memo[key as usize] =
                    Memo::Done { start: part.bytes.start, end: part.bytes.end, depth: part.depth };
            }
            if part.bytes.len() <= MAX_LINE {
                self.pieces -= std::mem::take(&mut part.parts).len();
            }
            owner.depth = owner.depth.max(part.depth + 1);
            owner.parts.push(part);
        }
        owner.bytes.end = self.out.len() as u32;
        match usize::from(owner.depth) > MAX_DEPTH {
            true => Err("the pickle is nested deeper than the limit of 16".into()),
            false => Ok(()),
        }
    }

    fn remember(&mut self, key: usize) -> Result<bool, String> {
        let height = self.stack.len() as u32;
        // Keys count up from 0 or 1, so a far one is damage and must not size the table.
        let top = self
            .stack
            .last_mut()
            .filter(|top| top.kind != Kind::Mark && top.memo.is_none() && key <= self.memo.len() + 1024);
        top.ok_or(DAMAGED)?.memo = Some(key as u32);
        self.memo.resize(self.memo.len().max(key + 1), Memo::Unset);
        self.memo[key] = Memo::OnStack(height - 1);
        Ok(true)
    }

    fn recall(&mut self, key: usize) -> Result<bool, String> {
        let (bytes, depth) = match self.memo.get(key) {
            Some(&Memo::Done { start, end, depth }) => (start..end, depth),
            Some(&Memo::OnStack(height)) => {
                let piece = self.stack.get_mut(height as usize).ok_or(DAMAGED)?;
                piece.sealed = true;
                if piece.parts.len() > MAX_SHARED_ROW
                    && piece.depth == 1
                    && piece.bytes.len() < 4 * piece.parts.len()
                {
                    return Err(format!(
                        "a row of {} cells is over the limit of 49 for a side",
                        piece.parts.len()
                    ));
                }
                (piece.bytes.clone(), piece.depth)
            }
            _ => return Err(DAMAGED.into()),
        };
        if self.out.len() + bytes.len() > MAX_WHOLE {
            return Err(TOO_LARGE.into());
        }
        let start = self.out.len() as u32;
        self.reserve(bytes.len());
        self.out.extend_from_within(bytes.start as usize..bytes.end as usize);
        self.push(start, Kind::Other, depth);
        Ok(true)
    }
}
