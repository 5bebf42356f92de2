//! The pattern of a `Regex`, such as `([1-3]9|5)+`, as an automaton.
//!
//! This is Glushkov's construction. Each place in the pattern that reads a digit is a state, which moves to the places
//! that may come next. A repetition such as `.{3}` is first written out.

use std::iter::Peekable;
use std::str::Chars;

use crate::board::{Automaton, Move, Shape, State};

/// The most groups and repetitions that may be inside each other.
const MAX_DEPTH: usize = 64;
/// The most parts that a pattern may have when it is written out, even if they read nothing.
const MAX_PARTS: usize = 100_000;

enum Pattern {
    /// One digit of a set.
    Digit(u16),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat {
        body: Box<Pattern>,
        least: usize,
        most: Option<usize>,
    },
}

pub fn compile(text: &str, shape: Shape) -> Result<Automaton, String> {
    let source: String = text.split_whitespace().collect();
    let mut parser = Parser { rest: source.chars().peekable(), shape };
    let (pattern, _) = parser.choice(0)?;
    if parser.rest.next().is_some() {
        return Err("its pattern has a ) that closes nothing".into());
    }
    let start = State { is_start: true, ..State::default() };
    let mut builder = Builder { states: vec![start], moves: 0, parts: 0 };
    let mut whole = Fragment { first: Vec::new(), last: vec![0], may_be_empty: false };
    let body = builder.build(&pattern)?;
    builder.append(&mut whole, body)?;
    whole.last.iter().for_each(|&state| builder.states[usize::from(state)].is_accepting = true);
    builder.states.iter_mut().for_each(State::merge_moves);
    Ok(Automaton { source, states: builder.states })
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    shape: Shape,
}

impl Parser<'_> {
    fn skips(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn expect(&mut self, wanted: char) -> Result<(), String> {
        self.skips(wanted).then_some(()).ok_or_else(|| format!("its pattern lacks a {wanted}"))
    }

    /// Sequences with `|` between them, inside `depth` groups. The number is the depth of their deepest part.
    fn choice(&mut self, depth: usize) -> Result<(Pattern, usize), String> {
        let mut options = Vec::new();
        let mut deepest = depth;
        while options.is_empty() || self.skips('|') {
            let mut sequence = Vec::new();
            while let Some(first) = self.rest.next_if(|&next| next != '|' && next != ')') {
                let (part, depth) = self.part(first, depth)?;
                sequence.push(part);
                deepest = deepest.max(depth);
            }
            options.push(Pattern::Sequence(sequence));
        }
        Ok((Pattern::Choice(options), deepest))
    }

    /// A digit, a class or a group, with the repetitions that follow it.
    fn part(&mut self, first: char, depth: usize) -> Result<(Pattern, usize), String> {
        let deeper = |depth: usize| match depth < MAX_DEPTH {
            true => Ok(depth + 1),
            false => Err(format!("its pattern is nested more than {MAX_DEPTH} deep")),
        };
        let (mut part, mut depth) = match first {
            '(' => {
                let group = self.choice(deeper(depth)?)?;
                self.expect(')')?;
                group
            }
            '[' => (Pattern::Digit(self.class()?), depth),
            '.' => (Pattern::Digit(self.all()), depth),
            _ => (Pattern::Digit(self.digit(Some(first))?), depth),
        };
        while let Some((least, most)) = self.repetition()? {
            part = Pattern::Repeat { body: Box::new(part), least, most };
            depth = deeper(depth)?;
        }
        Ok((part, depth))
    }

    fn repetition(&mut self) -> Result<Option<(usize, Option<usize>)>, String> {
        Ok(Some(match self.rest.next_if(|&next| "*+?{".contains(next)) {
            None => return Ok(None),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => {
                let least = self.number().ok_or("its pattern lacks a number after a {")?;
                let most = if self.skips(',') { self.number() } else { Some(least) };
                self.expect('}')?;
                if most.is_some_and(|most| most < least) {
                    return Err("its pattern has a repetition whose numbers fall".into());
                }
                (least, most)
            }
        }))
    }

    fn number(&mut self) -> Option<usize> {
        let figures = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)?.to_digit(10));
        figures
            .map(|figure| figure as usize)
            .reduce(|number, figure| number.saturating_mul(10).saturating_add(figure))
    }

    /// What follows a `[`.
    fn class(&mut self) -> Result<u16, String> {
        let is_negated = self.skips('^');
        let mut digits = 0;
        while digits == 0 || !self.skips(']') {
            let low = self.next_digit()?;
            let high = if self.skips('-') { self.next_digit()? } else { low };
            digits |= high | high.checked_sub(low).ok_or("its pattern has a range that falls")?;
        }
        Ok(if is_negated { self.all() & !digits } else { digits })
    }

    fn next_digit(&mut self) -> Result<u16, String> {
        let character = self.rest.next();
        self.digit(character)
    }

    /// The set of one digit. Letters stand for 10 and up.
    fn digit(&self, character: Option<char>) -> Result<u16, String> {
        let character = character.ok_or("its pattern lacks a ]")?;
        let digit = character.to_digit(36).and_then(|value| self.shape.digit_of(value as i32));
        digit
            .map(|digit| 1 << (digit - 1))
            .ok_or_else(|| format!("{character:?} in its pattern is no digit of the board"))
    }

    fn all(&self) -> u16 {
        self.shape.all_digits().bits() as u16
    }
}

/// A part of the pattern, as states.
struct Fragment {
    /// The moves into it.
    first: Vec<Move>,
    /// The states in which it may end.
    last: Vec<u16>,
    may_be_empty: bool,
}

impl Fragment {
    const EMPTY: Self = Self { first: Vec::new(), last: Vec::new(), may_be_empty: true };
}

struct Builder {
    states: Vec<State>,
    moves: usize,
    parts: usize,
}

impl Builder {
    fn build(&mut self, pattern: &Pattern) -> Result<Fragment, String> {
        self.parts += 1;
        if self.parts > MAX_PARTS || self.states.len() >= Automaton::MAX_STATES {
            return Err(Automaton::too_large());
        }
        let mut whole = Fragment::EMPTY;
        match pattern {
            &Pattern::Digit(symbols) => {
                let to = self.states.len() as u16;
                self.states.push(State::default());
                whole = Fragment { first: vec![Move { symbols, to }], last: vec![to], may_be_empty: false };
            }
            Pattern::Sequence(parts) => {
                for part in parts {
                    let next = self.build(part)?;
                    self.append(&mut whole, next)?;
                }
            }
            Pattern::Choice(options) => {
                whole.may_be_empty = false;
                for option in options {
                    let option = self.build(option)?;
                    whole.first.extend(option.first);
                    whole.last.extend(option.last);
                    whole.may_be_empty |= option.may_be_empty;
                }
            }
            // The copies are added from the last back, so `x{1,3}` is `x(x(x)?)?`, and `x{2,}` is `xx+`.
            &Pattern::Repeat { ref body, least, most } => {
                let copies = most.unwrap_or(least.max(1));
                for number in (0..copies).rev() {
                    let mut copy = self.build(body)?;
                    if most.is_none() && number == copies - 1 {
                        self.link(&copy.last, &copy.first)?;
                    }
                    self.append(&mut copy, whole)?;
                    copy.may_be_empty |= number >= least;
                    whole = copy;
                }
            }
        }
        Ok(whole)
    }

    fn append(&mut self, whole: &mut Fragment, next: Fragment) -> Result<(), String> {
        self.link(&whole.last, &next.first)?;
        if whole.may_be_empty {
            whole.first.extend(next.first);
        }
        if !next.may_be_empty {
            whole.last.clear();
        }
        whole.last.extend(next.last);
        whole.may_be_empty &= next.may_be_empty;
        Ok(())
    }

    fn link(&mut self, from: &[u16], moves: &[Move]) -> Result<(), String> {
        self.moves += from.len() * moves.len();
        if self.moves > Automaton::MAX_MOVES {
            return Err(Automaton::too_large());
        }
        from.iter().for_each(|&state| self.states[usize::from(state)].moves.extend(moves));
        Ok(())
    }
}
