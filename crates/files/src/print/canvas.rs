//! Shapes as SVG, and where they are on a board.

use std::fmt::{self, Write};

use super::text::escaped;

/// The side of a cell, in a board's own units.
pub const CELL: i32 = 100;

pub const BLACK: &str = "#000";
pub const WHITE: &str = "#fff";
pub const DARK: &str = "#555";
pub const SHADE: Style = tint("#777");

/// Across, then down.
pub type Point = [i32; 2];

/// The column and row of a cell.
pub fn place(cell: usize, side: usize) -> Point {
    [(cell % side) as i32, (cell / side) as i32]
}

pub fn centre(cell: usize, side: usize) -> Point {
    place(cell, side).map(|line| line * CELL + CELL / 2)
}

/// The columns and rows from one cell to another.
pub fn step(from: usize, to: usize, side: usize) -> Point {
    moved(place(to, side), place(from, side), -1)
}

/// The point so many steps further on.
pub fn moved([x, y]: Point, [across, down]: Point, steps: i32) -> Point {
    [x + across * steps, y + down * steps]
}

/// The point at this distance from one, on the way to another.
pub fn towards(from: Point, to: Point, distance: i32) -> Point {
    let way = moved(to, from, -1);
    let length = (way[0] * way[0] + way[1] * way[1]).isqrt().max(1);
    moved(from, way.map(|part| part * distance / length), 1)
}

/// A chevron with its tip at a point, that points away from another.
pub fn chevron(from: Point, tip: Point, size: i32) -> [Point; 3] {
    let base = towards(tip, from, size);
    let [across, down] = moved(tip, base, -1);
    [moved(base, [-down, across], 1), tip, moved(base, [-down, across], -1)]
}

/// The closed lines round some cells, so far inside their edges.
pub fn outline(cells: &[usize], side: usize, inset: i32) -> Vec<Vec<Point>> {
    let places: Vec<Point> = cells.iter().map(|&cell| place(cell, side)).collect();
    let (right, left) = (|[x, y]: Point| [-y, x], |[x, y]: Point| [y, -x]);
    // An edge is a cell and a heading. It is walked with that cell on the right hand.
    let all = places.iter().flat_map(|&at| [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|heading| (at, heading)));
    let mut edges: Vec<_> =
        all.filter(|&(at, heading)| !places.contains(&moved(at, left(heading), 1))).collect();
    let mut loops = Vec::new();
    while let Some(&(mut at, mut heading)) = edges.first() {
        let mut corners = Vec::new();
        while let Some(edge) = edges.iter().position(|&edge| edge == (at, heading)) {
            edges.remove(edge);
            let middle = at.map(|line| line * CELL + CELL / 2);
            let end = moved(moved(middle, left(heading), CELL / 2 - inset), heading, CELL / 2);
            let ahead = moved(at, heading, 1);
            if !places.contains(&ahead) {
                corners.push(moved(end, heading, -inset));
                heading = right(heading);
            } else if places.contains(&moved(ahead, left(heading), 1)) {
                corners.push(moved(end, heading, inset));
                (at, heading) = (moved(ahead, left(heading), 1), left(heading));
            } else {
                at = ahead;
            }
        }
        loops.push(corners);
    }
    loops
}

#[derive(Clone, Copy)]
pub struct Style {
    fill: &'static str,
    stroke: &'static str,
    width: i32,
    /// Further attributes.
    extra: &'static str,
}

pub const fn stroke(colour: &'static str, width: i32) -> Style {
    Style { fill: "none", stroke: colour, width, extra: "" }
}

pub const fn fill(colour: &'static str) -> Style {
    stroke(colour, 0).filled(colour)
}

/// A pale colour, through which any other shows.
pub const fn tint(colour: &'static str) -> Style {
    Style { extra: r#" fill-opacity=".28""#, ..fill(colour) }
}

impl Style {
    pub const fn filled(self, fill: &'static str) -> Self {
        Self { fill, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { extra: r#" stroke-dasharray="9 6""#, ..self }
    }

    pub const fn rounded(self) -> Self {
        Self { extra: r#" stroke-linecap="round" stroke-linejoin="round""#, ..self }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"fill="{}"{}"#, self.fill, self.extra)?;
        if self.width > 0 {
            write!(f, r#" stroke="{}" stroke-width="{}""#, self.stroke, self.width)?;
        }
        Ok(())
    }
}

/// Markup with no line ends in it.
#[derive(Default)]
pub struct Canvas(pub String);

impl Canvas {
    pub fn line(&mut self, points: &[Point], style: Style) {
        self.path(&[points], "", style);
    }

    pub fn lines(&mut self, lines: &[[Point; 2]], style: Style) {
        self.path(lines, "", style);
    }

    pub fn loops(&mut self, loops: &[impl AsRef<[Point]>], style: Style) {
        self.path(loops, "Z", style);
    }

    fn path(&mut self, parts: &[impl AsRef<[Point]>], end: &str, style: Style) {
        self.0.push_str("<path d=\"");
        for part in parts {
            for (place, [x, y]) in part.as_ref().iter().enumerate() {
                _ = write!(self.0, "{}{x} {y}", if place == 0 { 'M' } else { 'L' });
            }
            self.0.push_str(end);
        }
        _ = write!(self.0, "\" {style}/>");
    }

    pub fn circle(&mut self, [x, y]: Point, radius: i32, style: Style) {
        _ = write!(self.0, r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#);
    }

    /// A rectangle that reaches so far beyond two points, the top left one first.
    pub fn frame(&mut self, [from, to]: [Point; 2], reach: i32, rounding: i32, style: Style) {
        let ([x, y], [width, height]) =
            (moved(from, [1, 1], -reach), moved(moved(to, from, -1), [2, 2], reach));
        _ = write!(
            self.0,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}" {style}/>"#
        );
    }

    /// Text whose baseline is at the point. `attributes` start with a space.
    pub fn text(&mut self, [x, y]: Point, size: i32, attributes: &str, text: &str) {
        _ = write!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{}</text>"#,
            escaped(text)
        );
    }

    /// Figures or capitals with their middle at the point. A board centres all its text sideways.
    pub fn label(&mut self, middle: Point, size: i32, attributes: &str, text: &str) {
        self.text(moved(middle, [0, size * 36 / 100], 1), size, attributes, text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_turns_inside_and_outside_corners_and_goes_round_holes() {
        assert_eq!(
            outline(&[0, 1, 4], 4, 10),
            [[[190, 10], [190, 90], [90, 90], [90, 190], [10, 190], [10, 10]]]
        );
        let ring = outline(&[0, 1, 2, 4, 6, 8, 9, 10], 4, 10);
        assert_eq!(ring[1], [[90, 90], [90, 210], [210, 210], [210, 90]]);
    }
}
