//! The constraints that are drawn as lines, in the colours that setters have agreed on.

use std::collections::{HashMap, HashSet};

use super::canvas::{CELL, Canvas, Point, Style, centre, chevron, fill, moved, step, stroke, towards};
use xdoku_sudoku::board::ConstraintKind;

/// A name for the key, and the ink.
type Colour = (&'static str, &'static str);

const GREY: Colour = ("Grey", "#c4c4c4");
const GREEN: Colour = ("Green", "#86dd8c");
const PURPLE: Colour = ("Purple", "#dba6ee");
const YELLOW: Colour = ("Yellow", "#f3dc5f");
const BLUE: Colour = ("Blue", "#8ec7f7");
const PEACH: Colour = ("Peach", "#ffc8a3");
const TEAL: Colour = ("Teal", "#62cfc6");
const PINK: Colour = ("Pink", "#ffb3d1");
const ORANGE: Colour = ("Orange", "#ffa94d");
const RED: Colour = ("Red", "#f58282");
const BROWN: Colour = ("Brown", "#c2a07c");
/// For a rule that has no colour of its own, or whose colour is taken.
const SPARE: [Colour; 10] = [ORANGE, RED, BROWN, PINK, TEAL, YELLOW, BLUE, GREEN, PURPLE, PEACH];

const THIN: Style = stroke("#8c8c8c", 5).rounded();
const RADIUS: i32 = 39;

/// The lines of one puzzle so far.
#[derive(Default)]
pub struct Lines {
    /// The thin ones, which go above all the thick ones.
    pub thin: Canvas,
    /// The sort of thin line that runs between two cells.
    thin_stretches: HashMap<[Point; 2], ConstraintKind>,
    /// The rule that each colour of plain line stands for.
    colours: Vec<(Colour, ConstraintKind)>,
    /// The colours that run between two cells. A later one is thinner, so that all show.
    stretches: HashMap<[Point; 2], Vec<Colour>>,
    /// The cells that have a line of each colour.
    visited: HashSet<(Colour, Point)>,
}

pub fn draw_diagonal(canvas: &mut Canvas, cells: &[usize], width: usize) {
    let way = step(cells[0], cells[1], width);
    let ends = [
        moved(centre(cells[0], width), way, -CELL / 2),
        moved(centre(cells[cells.len() - 1], width), way, CELL / 2),
    ];
    canvas.line(&ends, stroke("#a8a8a8", 4));
}

fn touch(one: Point, other: Point) -> bool {
    moved(other, one, -1).map(i32::abs).into_iter().max() == Some(CELL)
}

impl Lines {
    /// Returns what the key calls it, and whether its course is plain to see. `None` if it can't be drawn, as
    /// when its cells do not touch or its rule is no line.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        kind: &ConstraintKind,
        cells: &[usize],
        width: usize,
    ) -> Option<(String, bool)> {
        let mut points: Vec<Point> = cells.iter().map(|&cell| centre(cell, width)).collect();
        let pill = if let ConstraintKind::Arrow { circle } = *kind {
            points.drain(..circle).collect()
        } else {
            Vec::new()
        };
        if !pill.is_empty() {
            let straight = |way| pill.array_windows().all(|&[one, next]| next == moved(one, way, CELL));
            let start = pill.iter().filter(|&&start| touch(start, points[0]));
            let start =
                start.min_by_key(|start| start[0].abs_diff(points[0][0]) + start[1].abs_diff(points[0][1]));
            points.insert(0, *start.filter(|_| straight([1, 0]) || straight([0, 1]))?);
        }
        if points.len() < 2 || !points.array_windows().all(|&[one, next]| touch(one, next)) {
            return None;
        }
        let (first, last) = (points[0], points[points.len() - 1]);
        if matches!(
            kind,
            ConstraintKind::Arrow { .. }
                | ConstraintKind::Between
                | ConstraintKind::DoubleArrow
                | ConstraintKind::Lockout(_)
        ) {
            self.take_thin(kind, &points)?;
        }
        let look = match kind {
            ConstraintKind::Thermometer => {
                // A grey palindrome could be taken for a part of it.
                self.colour_of(kind, GREY);
                self.draw_thick(canvas, &points, GREY, 26);
                canvas.circle(first, RADIUS, fill(GREY.1));
                "Thermometer"
            }
            ConstraintKind::SlowThermometer => {
                canvas.circle(first, RADIUS - 5, stroke(GREY.1, 10));
                points[0] = towards(first, points[1], RADIUS + 5);
                self.draw_thick(canvas, &points, GREY, 20);
                "Thermometer with a hollow bulb"
            }
            ConstraintKind::Arrow { circle } => {
                self.thin.frame([pill[0], pill[circle - 1]], RADIUS, RADIUS, THIN);
                let (before, end) = (points[points.len() - 2], points.len() - 1);
                let is_slanted = moved(points[1], first, -1).iter().all(|&part| part != 0);
                let leaves_flank = is_slanted && pill.iter().any(|&at| at != first && touch(at, points[1]));
                points[0] = towards(first, points[1], if leaves_flank { RADIUS * 7 / 5 } else { RADIUS });
                points[end] = towards(last, before, -15);
                self.thin.line(&points, THIN);
                self.thin.line(&chevron(before, points[end], 17), THIN);
                if *circle == 1 { "Arrow" } else { "Arrow from a pill" }
            }
            ConstraintKind::Between => {
                draw_with_ends(&mut self.thin, points, THIN, false);
                "Grey line with circles"
            }
            ConstraintKind::DoubleArrow => {
                let style = stroke("#d9776c", 5).rounded();
                for [end, next] in [[first, points[1]], [last, points[points.len() - 2]]] {
                    self.thin.line(&chevron(next, towards(end, next, RADIUS + 3), 15), style);
                }
                draw_with_ends(&mut self.thin, points, style, false);
                "Double arrow"
            }
            ConstraintKind::Lockout(_) => {
                let (name, ink) = self.colour_of(kind, ("Light blue", "#7fa9e6"))?;
                draw_with_ends(&mut self.thin, points, stroke(ink, 6).rounded(), true);
                return Some((format!("{name} line with diamonds"), true));
            }
            _ => return self.draw_plain(canvas, kind, &points),
        };
        Some((look.into(), true))
    }

    /// `None` if a thin line of another sort is in the way, and would be hidden.
    fn take_thin(&mut self, kind: &ConstraintKind, points: &[Point]) -> Option<()> {
        let stretches = || points.array_windows().map(|&[one, next]| [one.min(next), one.max(next)]);
        let is_free =
            stretches().all(|stretch| self.thin_stretches.get(&stretch).is_none_or(|below| below == kind));
        is_free.then(|| self.thin_stretches.extend(stretches().map(|stretch| (stretch, kind.clone()))))
    }

    fn draw_plain(
        &mut self,
        canvas: &mut Canvas,
        kind: &ConstraintKind,
        points: &[Point],
    ) -> Option<(String, bool)> {
        let usual = match kind {
            ConstraintKind::Whisper(_) => GREEN,
            ConstraintKind::Renban => PURPLE,
            ConstraintKind::Nabner => YELLOW,
            ConstraintKind::Palindrome => GREY,
            ConstraintKind::Entropic => PEACH,
            ConstraintKind::Modular(_) => TEAL,
            ConstraintKind::RegionSum(_) => BLUE,
            ConstraintKind::Zipper => PINK,
            ConstraintKind::SumLine { is_loop: false, .. } => BROWN,
            ConstraintKind::Table { .. } | ConstraintKind::Regex(_) | ConstraintKind::ValueIndexing => ORANGE,
            _ => return None,
        };
        let colour = self.colour_of(kind, usual)?;
        self.draw_thick(canvas, points, colour, 17);
        match kind {
            ConstraintKind::Zipper if points.len() % 2 == 1 => {
                canvas.circle(points[points.len() / 2], 22, fill(colour.1))
            }
            ConstraintKind::Table { .. } | ConstraintKind::Regex(_) | ConstraintKind::ValueIndexing => {
                canvas.circle(points[0], 20, fill(colour.1))
            }
            _ => {}
        }
        // Lines of one colour that meet look like one, which matters unless the rule binds only successive cells.
        let meets = points.iter().filter(|&&point| !self.visited.insert((colour, point))).count() > 0;
        Some((format!("{} line", colour.0), !meets || matches!(kind, ConstraintKind::Whisper(_))))
    }

    fn colour_of(&mut self, kind: &ConstraintKind, usual: Colour) -> Option<Colour> {
        // Where the boxes cut a line is no part of its rule.
        let rule = if let ConstraintKind::RegionSum(_) = kind {
            ConstraintKind::RegionSum(Vec::new())
        } else {
            kind.clone()
        };
        if let Some(&(colour, _)) = self.colours.iter().find(|(_, known)| *known == rule) {
            return Some(colour);
        }
        let is_free = |colour: &Colour| self.colours.iter().all(|(taken, _)| taken != colour);
        let colour = [usual].into_iter().chain(SPARE).find(is_free)?;
        self.colours.push((colour, rule));
        Some(colour)
    }

    fn draw_thick(&mut self, canvas: &mut Canvas, points: &[Point], colour: Colour, width: i32) {
        let mut below = 0;
        for &[one, next] in points.array_windows() {
            let colours = self.stretches.entry([one.min(next), one.max(next)]).or_default();
            colours.extend(Some(colour).filter(|colour| !colours.contains(colour)));
            below = below.max(colours.len() as i32 - 1);
        }
        canvas.line(points, stroke(colour.1, (width / (1 + below)).max(3)).rounded());
    }
}

/// A thin line from a circle or a diamond to another.
fn draw_with_ends(canvas: &mut Canvas, mut points: Vec<Point>, style: Style, has_diamonds: bool) {
    let last = points.len() - 1;
    let ends = [(0, points[1]), (last, points[last - 1])];
    for (end, next) in ends {
        let middle = points[end];
        if has_diamonds {
            canvas.loops(&[[[1, 0], [0, 1], [-1, 0], [0, -1]].map(|way| moved(middle, way, 45))], style);
        } else {
            canvas.circle(middle, RADIUS, style);
        }
        let is_slanted = middle[0] != next[0] && middle[1] != next[1];
        let edge = match has_diamonds {
            true if is_slanted => 32,
            true => 45,
            false => RADIUS,
        };
        points[end] = towards(middle, next, edge);
    }
    canvas.line(&points, style);
}
