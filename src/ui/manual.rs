//! The manual, in a dialog.
//!
//! Its pages are those under `docs`, built into the program, so they are always those of this version.

use super::style;
use super::widgets::{card, heading, note, text_box};
use crate::app::{Action, WindowAction};
use egui::text::LayoutJob;
use egui::{Align, Button, FontId, Label, Layout, Role, ScrollArea, TextFormat, Ui, WidgetInfo, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::sync::LazyLock;

const PAGES: [(&str, &str); 8] = [
    ("The window", include_str!("../../docs/guide.md")),
    ("Calculators", include_str!("../../docs/calculators.md")),
    ("Rules", include_str!("../../docs/rules.md")),
    ("Files", include_str!("../../docs/formats.md")),
    ("Command line", include_str!("../../docs/cli.md")),
    ("Recovery", include_str!("../../docs/recovery.md")),
    ("Limits", include_str!("../../docs/limits.md")),
    ("Speed", include_str!("../../docs/performance.md")),
];

/// Pieces of text, each with whether it is code.
type Spans = Vec<(String, bool)>;

enum Block {
    Heading(Spans),
    Paragraph(Spans),
    Code(Spans),
    /// The first row is the heading.
    Table(Vec<Vec<Spans>>),
}

static BLOCKS: LazyLock<[Vec<Block>; PAGES.len()]> = LazyLock::new(|| PAGES.map(|(_, text)| blocks_of(text)));

fn blocks_of(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut spans = Spans::new();
    let mut cells = Vec::new();
    let mut rows = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) | Event::InlineHtml(text) => spans.push((text.into_string(), false)),
            Event::Code(text) => spans.push((text.into_string(), true)),
            Event::SoftBreak | Event::HardBreak => spans.push((" ".into(), false)),
            Event::Start(Tag::Item) => spans.push(("•  ".into(), false)),
            Event::End(TagEnd::Heading(_)) => blocks.push(Block::Heading(std::mem::take(&mut spans))),
            Event::End(TagEnd::Paragraph | TagEnd::Item) if !spans.is_empty() => {
                blocks.push(Block::Paragraph(std::mem::take(&mut spans)))
            }
            Event::End(TagEnd::CodeBlock) => blocks.push(Block::Code(std::mem::take(&mut spans))),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut spans)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => rows.push(std::mem::take(&mut cells)),
            Event::End(TagEnd::Table) => blocks.push(Block::Table(std::mem::take(&mut rows))),
            _ => {}
        }
    }
    blocks
}

fn plain(spans: &Spans) -> String {
    spans.iter().map(|(text, _)| text.as_str()).collect()
}

fn paragraph(ui: &mut Ui, spans: &Spans) {
    let mut job = LayoutJob::default();
    for (text, is_code) in spans {
        let format = match is_code {
            true => TextFormat::simple(FontId::monospace(12.5), style::colours().accent),
            false => TextFormat::simple(FontId::proportional(14.0), style::colours().text),
        };
        job.append(text, 0.0, TextFormat { valign: Align::Center, ..format });
    }
    ui.add(Label::new(job).wrap().selectable(true));
}

/// Columns with more text get more room.
fn table(ui: &mut Ui, all: &[Vec<Spans>], shown: &[&Vec<Spans>]) {
    let longest = |column: usize| {
        all.iter().filter_map(|row| row.get(column)).map(|cell| plain(cell).len()).max().unwrap_or(0)
    };
    let weights: Vec<f32> =
        (0..all[0].len()).map(|column| (longest(column).clamp(8, 200) as f32).powf(0.7)).collect();
    let unit = (ui.available_width() - 8.0 * weights.len() as f32) / weights.iter().sum::<f32>();
    for row in [&all[0]].into_iter().chain(shown.iter().copied()) {
        ui.horizontal_top(|ui| {
            for (cell, weight) in row.iter().zip(&weights) {
                ui.vertical(|ui| {
                    ui.set_width(unit * weight);
                    paragraph(ui, cell);
                });
            }
        });
        ui.add(egui::Separator::default().spacing(0.0));
    }
}

/// Shows as much of a page as `is_wanted`, with the heading of each part that has anything. Returns whether there was any.
fn show_page(ui: &mut Ui, blocks: &[Block], lead: &str, is_wanted: &dyn Fn(String) -> bool) -> bool {
    let mut title = None;
    let mut has_any = false;
    let mut begin = |ui: &mut Ui, title: &mut Option<String>| {
        title.take().into_iter().for_each(|title| heading(ui, &format!("{lead}{title}")));
        has_any = true;
    };
    for block in blocks {
        match block {
            Block::Heading(spans) => title = Some(plain(spans)),
            Block::Paragraph(spans) | Block::Code(spans) if !is_wanted(plain(spans)) => {}
            Block::Paragraph(spans) => {
                begin(ui, &mut title);
                paragraph(ui, spans);
            }
            Block::Code(spans) => {
                begin(ui, &mut title);
                card(ui, |ui| paragraph(ui, &vec![(plain(spans).trim_end().to_owned(), true)]));
            }
            Block::Table(rows) => {
                let shown: Vec<_> = rows[1..]
                    .iter()
                    .filter(|row| is_wanted(row.iter().map(|cell| plain(cell) + " ").collect()))
                    .collect();
                if !shown.is_empty() {
                    begin(ui, &mut title);
                    table(ui, rows, &shown);
                }
            }
        }
    }
    has_any
}

#[derive(Default)]
pub struct Manual {
    page: usize,
    search: String,
}

impl Manual {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            ui.heading(concat!("Cellarium ", env!("CARGO_PKG_VERSION")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions
                    .extend(ui.button("Close").clicked().then_some(Action::Window(WindowAction::Ask(None))));
                let field =
                    ui.add(text_box(&mut self.search).hint_text("Search all pages").desired_width(220.0));
                field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search the manual"));
            });
        });
        let search = self.search.trim().to_lowercase();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (page, (name, _)) in PAGES.into_iter().enumerate() {
                if ui.add(Button::selectable(page == self.page && search.is_empty(), name)).clicked() {
                    *self = Self { page, search: String::new() };
                }
            }
        });
        ui.separator();
        let height = (ui.ctx().content_rect().height() - 190.0).max(60.0);
        let is_wanted =
            |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));

        let area = ScrollArea::vertical()
            .id_salt((self.page, &search))
            .max_height(height)
            .min_scrolled_height(height);
        area.auto_shrink(false).show(ui, |ui| {
            if search.is_empty() {
                show_page(ui, &BLOCKS[self.page], "", &is_wanted);
            } else if PAGES
                .iter()
                .zip(&*BLOCKS)
                .filter(|((name, _), blocks)| show_page(ui, blocks, &format!("{name}: "), &is_wanted))
                .count()
                == 0
            {
                note(ui, "Nothing in the manual matches.");
            }
        });
    }
}
