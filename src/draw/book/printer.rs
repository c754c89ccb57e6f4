//! Numbered pages, each written to the PDF as soon as it is painted. Lengths are in points.

use super::fitting::{self, Placed};
use super::pages::Pages;
use super::parts::PlanParts;
use crate::draw::paint::{Canvas, Label, Point, pdf::Pdf, text_width};
use crate::draw::scene::{Scene, legend::Legend, length::Length, look::Look, painter::Painter};
use crate::message::Result;

/// The size of a page's number, and the height that is kept for it.
const NUMBER_SIZE: f32 = 9.0;
const NUMBER_ROOM: f32 = 18.0;

pub struct Printer<'a> {
    pub pdf: Pdf<'a>,
    pub pages: Pages,
    /// The number of pages so far.
    pub count: usize,
    /// The narrowest corridor so far, and its page.
    pub narrowest: Option<(Length, usize)>,
}

/// The size of what a page has for its scenes.
pub fn room(pages: Pages) -> Point {
    let [left, top, right, bottom] = pages.room(1);
    [right - left, bottom - top - NUMBER_ROOM]
}

impl Printer<'_> {
    /// A page with nothing but `title`, in lines that are as large as fits.
    pub fn title_page(&mut self, title: &str, look: Look) -> Result<()> {
        let ([width, height], [left, top, ..]) = (room(self.pages), self.pages.room(1));
        let mut size = (width / 9.0).min(40.0);
        let lines = loop {
            let lines = wrapped(title, width / size);
            let widest = lines.iter().map(|line| text_width(line, size)).fold(0.0, f32::max);
            if widest <= width && 1.3 * size * lines.len() as f32 <= 0.6 * height {
                break lines;
            }
            size *= 0.9;
        };
        self.count += 1;
        Ok(self.pdf.page(self.pages.size(), !look.is_mono, |pdf| {
            for (number, text) in lines.iter().enumerate() {
                let down = 1.3 * size * (number as f32 + 1.0 - lines.len() as f32 / 2.0);
                let at = [left + width / 2.0, top + 0.4 * height + down];
                pdf.text(Label::centred(text, at, size, look.ink()));
            }
        })?)
    }

    /// A page that is divided into so many `places`, of which the scenes take the first. A large
    /// plan that has a page to itself is followed by its parts.
    pub fn scenes(&mut self, scenes: &[Scene<'_>], places: usize) -> Result<()> {
        let (room, number) = (room(self.pages), self.count + 1);
        let legends = scenes.iter().map(Legend::of).collect::<Result<Vec<_>>>()?;
        let placed = fitting::arrange(scenes, &legends, places, room)?;
        let painters =
            placed.iter().map(|it| Painter::new(&it.0, false)).collect::<Result<Vec<_>>>()?;
        if places == 1
            && let Some(parts) = PlanParts::of(&scenes[0], room)?
        {
            self.page(&placed, &painters, Some(&parts))?;
            return parts
                .figures(number, room)?
                .try_for_each(|it| self.page(&[it], &painters, None));
        }
        for (figure, _) in placed.iter().filter(|it| !it.0.scene.is_on_picture) {
            let corridor = Length(figure.scale.sizes[1]);
            if self.narrowest.is_none_or(|narrowest| corridor < narrowest.0) {
                self.narrowest = Some((corridor, number));
            }
        }
        self.page(&placed, &painters, None)
    }

    fn page(
        &mut self,
        placed: &[Placed<'_>],
        painters: &[Painter<'_>],
        parts: Option<&PlanParts<'_>>,
    ) -> Result<()> {
        self.count += 1;
        let ([left, top, right, bottom], look) =
            (self.pages.room(self.count), placed[0].0.scene.look);
        Ok(self.pdf.page(self.pages.size(), !look.is_mono, |pdf| {
            for ((figure, [x, y]), painter) in placed.iter().zip(painters) {
                pdf.begin_units([left + x, top + y], 1.0);
                painter.paint(pdf, figure);
                if let Some(parts) = parts {
                    parts.paint_outlines(pdf, figure, self.count + 1);
                }
                pdf.end_units();
            }
            let at = [left.midpoint(right), bottom - 1.0];
            pdf.text(Label::centred(&self.count.to_string(), at, NUMBER_SIZE, look.ink()));
        })?)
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
