//! Going through the members of a list or an object that may be too long to hold.

use std::ops::Range;
use std::sync::Arc;

use crate::read::bytes::limits::{MAX_DEPTH, MAX_LINE};
use crate::read::bytes::lines::{count_lines, text_of};
use crate::read::bytes::store::Store;
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::literal::{self, Flaw, Next};

/// The least that is read from the store at a time.
const PIECE: usize = 64 << 10;

/// A value in its place.
#[derive(Clone, Debug)]
pub struct Node {
    /// Empty unless it is in an object.
    pub key: String,
    pub line: u64,
    /// Its bytes, with its key.
    pub span: Range<u64>,
    /// Where its value starts, and on which line.
    pub start: u64,
    start_line: u64,
    /// Its value. If that is over the limit or damaged, this is just its first byte.
    pub text: Vec<u8>,
    pub is_whole: bool,
    /// The document breaks off inside it.
    pub is_cut: bool,
    depth: usize,
    store: Arc<Store>,
}

impl Node {
    /// Its members. A scalar has none.
    pub fn members(&self) -> Walker {
        let closer = self.text.first().copied().and_then(literal::closer_of);
        Walker {
            buffer: self.text.clone(),
            base: self.start,
            at: 1,
            line: self.start_line,
            has_all: self.is_whole,
            within: closer.map(|closer| (closer, self.start_line)),
            depth: self.depth + 1,
            has_ended: closer.is_none(),
            ..Walker::new(Arc::clone(&self.store))
        }
    }

    pub fn is_nested(&self) -> bool {
        literal::is_nested(&self.text)
    }
}

/// Gives the members of one bracket, or the values at the top. After damage, it gives what it had and then an error.
pub struct Walker {
    store: Arc<Store>,
    buffer: Vec<u8>,
    /// Where the buffer starts in the store.
    base: u64,
    at: usize,
    line: u64,
    /// Nothing after the buffer is needed.
    has_all: bool,
    /// The bracket that ends the members, and the line that it opened on.
    within: Option<(u8, u64)>,
    depth: usize,
    /// The damage inside the last member.
    failure: Option<ReadError>,
    has_ended: bool,
}

impl Walker {
    /// The values at the top of a text. Calls such as `np.array(` are passed over there.
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            buffer: Vec::new(),
            base: 0,
            at: 0,
            line: 1,
            has_all: false,
            within: None,
            depth: 0,
            failure: None,
            has_ended: false,
        }
    }

    fn advance(&mut self) -> Result<Option<Node>, ReadError> {
        loop {
            let found = literal::next(&self.buffer, self.at);
            let is_long = self.buffer.len() - self.at > MAX_LINE;
            match found {
                Ok(Next::Member { start, key, value }) => {
                    let end = literal::value_end(&self.buffer, value);
                    let name_end = literal::scalar_end(&self.buffer, value).unwrap_or(value);
                    let is_call = name_end > value && self.buffer.get(name_end) == Some(&b'(');
                    // A word may go on after the buffer, or be a key whose colon does.
                    let is_certain = |end| {
                        self.has_all || is_long || literal::skip_space(&self.buffer, end) < self.buffer.len()
                    };
                    match end {
                        _ if is_call && self.within.is_none() => self.move_to(name_end + 1),
                        Ok(end) if is_certain(end) && end - value <= MAX_LINE => {
                            return Ok(Some(self.whole(start, key, value..end)));
                        }
                        Ok(_) | Err(Flaw::OpenString | Flaw::OpenBracket(_)) if !self.has_all && !is_long => {
                            self.refill()?
                        }
                        _ if literal::is_nested(&self.buffer[value..]) => {
                            return self.long(start, key, value).map(Some);
                        }
                        Err(flaw) if !is_long => return Err(self.damage(start, flaw)),
                        _ => return Err(self.too_long()),
                    }
                }
                Ok(Next::Closer(at)) if self.within.is_some_and(|(closer, _)| closer == self.buffer[at]) => {
                    self.move_to(at + 1);
                    return Ok(None);
                }
                Ok(Next::Closer(at)) if self.within.is_none() && self.buffer[at] == b')' => {
                    self.move_to(at + 1)
                }
                Ok(Next::Closer(at)) => return Err(self.damage(at, Flaw::Unexpected(self.buffer[at].into()))),
                _ if is_long && !self.has_all => return Err(self.too_long()),
                _ if !self.has_all => self.refill()?,
                Err(flaw) => return Err(self.damage(literal::skip_space(&self.buffer, self.at), flaw)),
                Ok(Next::End) => {
                    return self.within.map_or(Ok(None), |(closer, line)| Err(self.unclosed(closer, line)));
                }
            }
        }
    }

    fn node(&mut self, start: usize, key: Option<Range<usize>>, value: Range<usize>) -> Node {
        let key = key.map_or(String::new(), |key| text_of(&literal::key_of(&self.buffer[key])).into());
        self.move_to(start);
        let line = self.line;
        self.move_to(value.start);
        Node {
            key,
            line,
            span: self.base + start as u64..self.base + value.end as u64,
            start: self.base + value.start as u64,
            start_line: self.line,
            text: self.buffer[value].into(),
            is_whole: true,
            is_cut: false,
            depth: self.depth,
            store: Arc::clone(&self.store),
        }
    }

    fn whole(&mut self, start: usize, key: Option<Range<usize>>, value: Range<usize>) -> Node {
        let node = self.node(start, key, value.clone());
        self.move_to(value.end);
        node
    }

    /// A list or an object that is long or damaged. Its end is found by going through its members.
    fn long(&mut self, start: usize, key: Option<Range<usize>>, value: usize) -> Result<Node, ReadError> {
        if self.depth >= MAX_DEPTH {
            return Err(self.damage(start, Flaw::TooDeep));
        }
        let mut node = Node { is_whole: false, ..self.node(start, key, value..value + 1) };
        let mut members = node.members();
        self.failure = members.by_ref().find_map(Result::err);
        node.is_cut = self.failure.is_some();
        node.span.end = members.base + members.at as u64;
        self.buffer.clear();
        self.at = 0;
        self.base = node.span.end;
        self.line = members.line;
        self.has_all = false;
        Ok(node)
    }

    #[inline]
    fn move_to(&mut self, at: usize) {
        let passed = &self.buffer[self.at..at];
        if memchr::memchr2(b'\n', b'\r', passed).is_some() {
            self.line += count_lines(passed);
        }
        self.at = at;
    }

    fn refill(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..self.at);
        self.base += std::mem::take(&mut self.at) as u64;
        let wanted = self.buffer.len().max(PIECE);
        let read = self.store.read(self.base + self.buffer.len() as u64, wanted as u64, &mut self.buffer);
        self.has_all = read.map_err(|error| ReadError::new(ReadErrorKind::Io, self.line, error))? < wanted;
        Ok(())
    }

    fn damage(&mut self, at: usize, flaw: Flaw) -> ReadError {
        self.move_to(at);
        let kind = if flaw == Flaw::TooDeep { ReadErrorKind::TooLarge } else { ReadErrorKind::Damaged };
        ReadError::new(kind, self.line, flaw)
    }

    fn unclosed(&self, closer: u8, opened: u64) -> ReadError {
        let line = self.line + count_lines(&self.buffer[self.at..]);
        let cause = format!("the text ends before the '{}' for line {opened}", char::from(closer));
        ReadError::new(ReadErrorKind::Damaged, line, cause)
    }

    fn too_long(&self) -> ReadError {
        ReadError::new(ReadErrorKind::TooLarge, self.line, "a string is longer than the limit of 1 MiB")
    }
}

impl Iterator for Walker {
    type Item = Result<Node, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.failure.take().map_or_else(|| self.advance(), Err);
        self.has_ended = !matches!(next, Ok(Some(_)));
        next.transpose()
    }
}
