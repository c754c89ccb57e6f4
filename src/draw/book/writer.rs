//! Numbered pages, each written to the PDF as soon as it is painted. Lengths are in points.

use super::fitting::{self, Placed};
use super::pages::Pages;
use super::parts;
use crate::draw::paint::{Canvas, Label, pdf::Pdf, text_width};
use crate::draw::scene::figure::{LEAST_PRINTED_FONT, fitted_text};
use crate::draw::scene::{Scene, length::Length, look::Look, painter::Painter};
use crate::message::Result;

pub struct PageWriter<'a> {
    pub pdf: Pdf<'a>,
    pub pages: Pages,
    /// What is still to head the next page of scenes.
    pub heading: Option<(&'a str, Look)>,
    /// The narrowest corridor so far, and its page.
    pub narrowest: Option<(Length, usize)>,
}

impl PageWriter<'_> {
    /// A page with nothing but `title`, in lines that are as large as fits.
    pub fn title_page(&mut self, title: &str, look: Look) -> Result<()> {
        let ([width, height], [left, top, ..]) = (self.pages.room(), self.pages.printable(1));
        let mut size = (width / 9.0).min(40.0);
        let lines = loop {
            let lines = wrapped(title, width / size);
            let widest = lines.iter().map(|line| text_width(line, size)).fold(0.0, f32::max);
            if widest <= width && 1.3 * size * lines.len() as f32 <= 0.6 * height {
                break lines;
            }
            size *= 0.9;
        };
        self.pdf.begin_page();
        for (number, text) in lines.iter().enumerate() {
            let down = 1.3 * size * (number as f32 + 1.0 - lines.len() as f32 / 2.0);
            let at = [left + width / 2.0, top + 0.4 * height + down];
            let label = Label::centred(text, at, size, look.ink());
            self.pdf.text(Label { has_colour_emoji: !look.is_mono, ..label });
        }
        Ok(self.pdf.end_page()?)
    }

    /// A page that is divided into so many `places`, of which the scenes take the first. A large
    /// plan is followed by its parts.
    pub fn scenes(&mut self, scenes: &[Scene<'_>], places: usize) -> Result<()> {
        let ([width, height], number) = (self.pages.room(), self.pdf.next_page());
        let above = if self.heading.is_some() { 1.8 * self.heading_size() } else { 0.0 };
        let mut placed = fitting::arrange(scenes, places, [width, height - above])?;
        placed.iter_mut().for_each(|(_, [_, y])| *y += above);
        let parts = parts::of(&scenes[0], places, number, [width, height])?;
        let mut painters = Vec::new();
        for (figure, _) in &placed {
            painters.push(Painter::new(figure, false)?);
            let corridor = Length(figure.scale.sizes[1]);
            let is_narrowest = self.narrowest.is_none_or(|narrowest| corridor < narrowest.0);
            if is_narrowest && parts.is_empty() && !figure.scene.is_on_picture {
                self.narrowest = Some((corridor, number));
            }
        }
        self.page(&placed, &painters, &parts)?;
        parts.into_iter().try_for_each(|part| self.page(&[part], &painters, &[]))
    }

    fn heading_size(&self) -> f32 {
        (self.pages.room()[0] / 20.0).clamp(LEAST_PRINTED_FONT, 28.0)
    }

    fn page(&mut self, placed: &[Placed], painters: &[Painter], parts: &[Placed]) -> Result<()> {
        let (number, largest, pdf) = (self.pdf.next_page(), self.heading_size(), &mut self.pdf);
        let [left, top, right, bottom] = self.pages.printable(number);
        pdf.begin_page();
        if let Some((heading, look)) = self.heading.take() {
            let (text, size) = fitted_text(heading, right - left, [LEAST_PRINTED_FONT, largest]);
            let label =
                Label::centred(&text, [left.midpoint(right), top + largest], size, look.ink());
            pdf.text(Label { has_colour_emoji: !look.is_mono, ..label });
        }
        for ((figure, [x, y]), painter) in placed.iter().zip(painters) {
            pdf.begin_units([left + x, top + y], 1.0);
            painter.paint(pdf, figure);
            for (page, (part, _)) in (number + 1..).zip(parts) {
                parts::paint_outline(pdf, figure, &part.view, page);
            }
            pdf.end_units();
        }
        let (at, ink) = ([left.midpoint(right), bottom - 1.0], placed[0].0.scene.look.ink());
        pdf.text(Label::centred(&number.to_string(), at, Pages::NUMBER_SIZE, ink));
        Ok(pdf.end_page()?)
    }
}

/// `text` in lines of at most so many ems, but for words that are longer.
fn wrapped(text: &str, ems: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().map(|line| (format!("{line} {word}"), line)) {
            Some((longer, line)) if text_width(&longer, 1.0) <= ems => *line = longer,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
