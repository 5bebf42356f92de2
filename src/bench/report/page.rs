//! The report as one page, with no script and no other file.

use super::rows::Report;
use super::table::FIRST_NUMBER;
use super::words::markup;

const STYLE: &str = "\
body { font: 15px/1.45 sans-serif; color: #222; max-width: 1240px; margin: 2em auto; padding: 0 1em }
div, pre { overflow-x: auto }
svg { max-width: 100%; height: auto }
code { overflow-wrap: anywhere }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 3px 8px; border-bottom: 1px solid #ddd; text-align: left }
.number { text-align: right }
.noisy { background: #fff6dd }
.faulty { color: #b00020 }";

impl Report {
    /// A page with the table, the findings and the charts, which needs no other file.
    pub fn to_html(&self) -> String {
        let mut body = String::from("<h1>xdoku bench</h1>\n");
        body += &format!("<p>{}</p>\n", markup(&self.caption().join(" ")));
        body += &format!("<p><code>{}</code></p>\n", markup(&self.command_line()));
        body += &format!("<div><table>\n{}</table></div>\n", self.table_rows());
        body.extend(
            self.noise_note().lines().map(|note| format!("<p><span class=\"noisy\">{note}</span></p>\n")),
        );
        let findings: Vec<String> = self.findings().lines().map(markup).collect();
        if !findings.is_empty() {
            body += &format!("<h2>Findings</h2>\n<pre>{}</pre>\n", findings.join("\n"));
        }
        let charts = [
            ("Speed", Some(self.to_svg())),
            ("Latency", self.latency_chart()),
            ("Threads", self.scaling_chart()),
        ];
        for (heading, chart) in charts {
            body.extend(chart.map(|chart| format!("<h2>{heading}</h2>\n{chart}")));
        }
        format!(
            "<!DOCTYPE html>
<html lang=\"en\">
<head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>xdoku bench</title>
<style>{STYLE}</style></head>
<body>
{body}</body>
</html>
"
        )
    }

    /// The command, as a shell would take it.
    fn command_line(&self) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || "-_./,=:".contains(c);
        let quoted = |word: &String| {
            if word.chars().all(is_plain) {
                word.clone()
            } else {
                format!("'{}'", word.replace('\'', r"'\''"))
            }
        };
        self.command.iter().map(quoted).collect::<Vec<_>>().join(" ")
    }

    fn table_rows(&self) -> String {
        let cells = self.cells();
        let mut html = format!("<tr>{}</tr>\n", in_cells("th", &cells[0]));
        for (row, cells) in self.rows().zip(&cells[1..]) {
            let faulty = if row.measurement.fault.is_some() || row.is_regression() { "faulty" } else { "" };
            let noisy = if row.is_noisy() { "noisy" } else { "" };
            html += &format!("<tr class=\"{faulty} {noisy}\">{}</tr>\n", in_cells("td", cells));
        }
        html
    }
}

fn in_cells(tag: &str, cells: &[String]) -> String {
    let cell = |(column, text): (usize, &String)| {
        let class = if column < FIRST_NUMBER { "" } else { " class=\"number\"" };
        format!("<{tag}{class}>{}</{tag}>", markup(text))
    };
    cells.iter().enumerate().map(cell).collect()
}
