//! An audit's report as one page, with no script and no other file.

use std::fmt::Write;

use quick_xml::escape::escape;

use crate::task::{AuditReport, Issue};
use xdoku_files::write::printable;

/// The records named for each issue.
const MOST_ROWS: usize = 100;

const STYLE: &str = "\
body { font: 15px/1.45 sans-serif; color: #222; max-width: 860px; margin: 2em auto; padding: 0 1em }
p, li { overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; border-bottom: 1px solid #e4e4e4; text-align: left; vertical-align: top }
th { font-weight: normal; white-space: nowrap; width: 11em }
ul { font: 13px/1.5 monospace; list-style: none; padding: 0; max-height: 16em; overflow-y: auto }
summary { cursor: pointer }
.chart th, .chart td { border: 0; padding: 1px 8px; vertical-align: middle }
.chart .number { text-align: right; width: 5em }
.bar { background: #3b6ea8; height: 14px; min-width: 1px }
.conclusion { padding: .6em 1em; background: #e6f3e6; font-weight: bold }
.conclusion.fault { background: #fbe9eb }
.fault { color: #b00020 }";

fn chart(bars: Vec<(String, u64)>) -> String {
    let (most, total) =
        bars.iter().fold((1, 0), |(most, total), &(_, count)| (count.max(most), total + count));
    let mut table = String::from("<table class=\"chart\">\n");
    for (label, count) in bars {
        let [share, width] = [total, most].map(|whole| 100.0 * count as f64 / whole as f64);
        _ = writeln!(
            table,
            "<tr><th>{label}</th><td class=\"number\">{count}</td><td class=\"number\">{share:.1}%</td>\
             <td><div class=\"bar\" style=\"width: {width:.1}%\"></div></td></tr>"
        );
    }
    table + "</table>"
}

impl AuditReport {
    /// All of it as a page with charts, which needs no other file.
    pub fn to_html(&self) -> String {
        let names = |other: bool| {
            let inputs = self.inputs.iter().filter(|(_, is_other)| *is_other == other);
            escape(inputs.map(|(name, _)| printable(name)).collect::<Vec<_>>().join(", ")).into_owned()
        };
        let (own, others) = (names(false), names(true));
        let against = if others.is_empty() { others } else { format!(", against {others}") };
        let (conclusion, fault) = (self.conclusion(), if self.is_clean() { "" } else { " fault" });
        let figure = |(title, figure)| format!("<tr><th>{title}</th><td>{figure}</td></tr>\n");
        let figures: String = self.figures().into_iter().map(figure).collect();
        let checks: String = self.checks().map(|(issue, result)| self.check_row(issue, &result)).collect();
        let verdicts = chart(self.verdicts().map(|(verdict, count)| (verdict.to_string(), count)).collect());
        let givens =
            chart(self.givens().map(|(givens, count)| (format!("{givens} givens"), count)).collect());
        let difficulty = self.difficulty_chart();
        format!(
            "<!DOCTYPE html>
<html lang=\"en\">
<head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>Audit of {own}</title>
<style>{STYLE}</style></head>
<body>
<h1>xdoku audit</h1>
<p>{own}{against}</p>
<p class=\"conclusion{fault}\">{conclusion}</p>
<table>
{figures}</table>
<h2>Checks</h2>
<table>
{checks}</table>
<h2>Verdicts</h2>
{verdicts}
<h2>Givens</h2>
{givens}
{difficulty}</body>
</html>
"
        )
    }

    fn difficulty_chart(&self) -> String {
        if self.sampled == 0 {
            return String::new();
        }
        let bars = self.grades().map(|(grade, count)| (format!("{grade}, {}", grade.band()), count));
        format!(
            "<h2>Difficulty</h2>\n<p>Of a sample of {}, on Sudoku Explainer's scale.</p>\n{}\n",
            self.sampled,
            chart(bars.collect())
        )
    }

    fn check_row(&self, issue: Issue, result: &str) -> String {
        let (title, count) = (issue.title(), self.mentions(issue).len());
        if count == 0 {
            return format!("<tr><th>{title}</th><td>{result}</td></tr>\n");
        }
        let rows = self.mentions(issue).take(MOST_ROWS).map(|mention| mention.to_string());
        let more = (count > MOST_ROWS).then(|| format!("and {} more", count - MOST_ROWS));
        let items: String = rows.chain(more).map(|row| format!("<li>{}</li>", escape(row))).collect();
        let (class, open) = (
            if self.is_fault(issue) { " class=\"fault\"" } else { "" },
            if count <= 5 { " open" } else { "" },
        );
        format!(
            "<tr><th{class}>{title}</th><td><details{open}><summary>{result}</summary><ul>{items}</ul></details></td></tr>\n"
        )
    }
}
