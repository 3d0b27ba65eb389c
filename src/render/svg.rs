//! Writes a figure as SVG.
//!
//! It has the same shapes and colours as the figure's pixels. Its text stays text, in the reader's own font.

use super::Theme;
use super::figure::ink_colour;
use crate::base::is_steering;
use crate::puzzles::{Figure, Ink, Mark, Position};

fn escaped(text: &str) -> String {
    let is_unfit =
        |found: char| (is_steering(found) && found != '\n') || matches!(found, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_unfit, " ")).into_owned()
}

fn listed(points: &[Position]) -> String {
    points.iter().map(|[x, y]| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
}

fn element(ink: Ink, mark: &Mark, theme: &Theme) -> String {
    let [red, green, blue] = ink_colour(ink, theme);
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let line = |points: &[Position], width: f32| {
        format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="bevel"/>"#,
            listed(points)
        )
    };
    match *mark {
        Mark::Box([x, y], [width, height]) => {
            format!(
                r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{colour}" shape-rendering="crispEdges"/>"#
            )
        }
        Mark::Line(from, to, width) => line(&[from, to], width),
        Mark::Path(ref points, width) => line(points, width),
        Mark::Triangle(corners) => format!(r#"<polygon points="{}" fill="{colour}"/>"#, listed(&corners)),
        Mark::Dot([x, y], radius) => {
            format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" fill="{colour}"/>"#)
        }
        Mark::Text([x, y], share, ref text) => {
            let anchor = ["start", "middle", "end"][(2.0 * share).round() as usize];
            format!(
                r#"<text x="{x:.2}" y="{:.2}" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
                y + 4.0,
                escaped(text)
            )
        }
    }
}

pub fn svg_of(figure: &Figure, theme: &Theme, description: &str) -> String {
    let [width, height] = figure.size;
    let ground = (Ink::Ground, Mark::Box([0.0; 2], figure.size));
    let elements: String = [&ground]
        .into_iter()
        .chain(&figure.marks)
        .map(|(ink, mark)| element(*ink, mark, theme) + "\n")
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Ubuntu, Arial, sans-serif\" font-size=\"11\">\n<title>{}</title>\n<desc>{}</desc>\n{elements}</svg>\n",
        escaped(&figure.title),
        escaped(description)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut figure = Figure::new("</title>", [50.0; 2]);
        figure.add(Ink::Text, Mark::Text([5.0; 2], 1.0, "<script>&\u{1b}".into()));
        let svg = svg_of(&figure, &Theme::NIGHT, "<a>");
        assert!(svg.contains("<title>&lt;/title&gt;</title>\n<desc>&lt;a&gt;</desc>"), "{svg}");
        assert!(svg.contains(r##"text-anchor="end" fill="#e6ecf5">&lt;script&gt;&amp; </text>"##), "{svg}");
    }
}
