//! Drawing in SVG: text, lines, dots and axes.

use std::fmt::Write;

use super::words::markup;

pub(super) const INK: &str = "#222";
pub(super) const FAINT: &str = "#666";
pub(super) const GRID: &str = "#ddd";
/// About the mean width of a character of the text, in pixels.
pub(super) const CHARACTER_WIDTH: f64 = 6.8;

/// Pixels from the left and from the top.
pub(super) type Point = (f64, f64);

/// Which part of a text lies at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub(super) struct Canvas {
    elements: String,
}

impl Canvas {
    /// Text whose middle is at the point's height.
    pub fn text(&mut self, point: Point, anchor: Anchor, colour: &str, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        self.styled_text(point, &format!(r#"text-anchor="{anchor}" fill="{colour}""#), text);
    }

    pub fn heading(&mut self, point: Point, text: &str) {
        self.styled_text(point, &format!(r#"font-size="15" font-weight="bold" fill="{INK}""#), text);
    }

    /// Text that reads upwards, centred on the point.
    pub fn upright_text(&mut self, (x, y): Point, text: &str) {
        let style = format!(r#"text-anchor="middle" fill="{INK}" transform="rotate(-90 {x:.1} {y:.1})""#);
        self.styled_text((x, y), &style, text);
    }

    fn styled_text(&mut self, (x, y): Point, style: &str, text: &str) {
        _ = writeln!(self.elements, r#"<text x="{x:.1}" y="{:.1}" {style}>{}</text>"#, y + 4.0, markup(text));
    }

    /// A thin line through the points.
    pub fn line(&mut self, points: &[Point], colour: &str) {
        self.stroke(points, colour, 1.0, "none");
    }

    /// A line through the points. `dashes` is the lengths of its dashes and gaps, or `none`.
    pub fn stroke(&mut self, points: &[Point], colour: &str, width: f64, dashes: &str) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        _ = writeln!(
            self.elements,
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#,
            points.join(" ")
        );
    }

    /// A level or upright line, with a cap at each end.
    pub fn error_bar(&mut self, from: Point, to: Point, colour: &str) {
        let (across, up) = if from.1 == to.1 { (0.0, 6.0) } else { (6.0, 0.0) };
        self.stroke(&[from, to], colour, 1.5, "none");
        for (x, y) in [from, to] {
            self.stroke(&[(x - across, y - up), (x + across, y + up)], colour, 1.5, "none");
        }
    }

    pub fn dot(&mut self, (x, y): Point, colour: &str, is_hollow: bool) {
        let fill = if is_hollow { "white" } else { colour };
        _ = writeln!(
            self.elements,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>"#
        );
    }

    pub fn has_dots(&self) -> bool {
        self.elements.contains("<circle")
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"#,
            markup(title),
            self.elements
        )
    }
}

/// A range of values, and the ticks on it.
pub(super) struct Axis {
    is_logarithmic: bool,
    low: f64,
    high: f64,
    pub ticks: Vec<f64>,
}

impl Axis {
    /// The whole powers of ten round these positive values.
    pub fn logarithmic(values: impl Iterator<Item = f64> + Clone) -> Self {
        let first = values.clone().reduce(f64::min).unwrap_or(1.0).log10().floor() as i32;
        let last = (values.reduce(f64::max).unwrap_or(1.0).log10().ceil() as i32).max(first + 1);
        let ticks = (first..=last).map(|power| 10f64.powi(power)).collect();
        Self { is_logarithmic: true, low: 10f64.powi(first), high: 10f64.powi(last), ticks }
    }

    /// From 0 to at least `most`, in no more than eight whole steps.
    pub fn linear(most: f64) -> Self {
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.take(30).find(|step| most <= 8.0 * step).unwrap_or(most);
        let count = (most / step).ceil().max(1.0) as u32;
        let ticks = (0..=count).map(|tick| f64::from(tick) * step).collect();
        Self { is_logarithmic: false, low: 0.0, high: f64::from(count) * step, ticks }
    }

    /// Where a value lies between the pixels of the two ends. One beyond an end lies at that end.
    pub fn place(&self, value: f64, start: f64, end: f64) -> f64 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let share = (scaled(value) - scaled(self.low)) / (scaled(self.high) - scaled(self.low));
        start + share.clamp(0.0, 1.0) * (end - start)
    }

    /// The values from 2 to 9 times each power of ten, which show that an axis is logarithmic.
    pub fn minor_ticks(&self) -> impl Iterator<Item = f64> {
        let powers = if self.is_logarithmic { &self.ticks[..self.ticks.len() - 1] } else { &[] };
        powers.iter().flat_map(|power| (2..10).map(move |digit| f64::from(digit) * power))
    }
}
