//! What makes a drawing a plan to cut from: a grid with its references, and a scale.

use super::canvas::{Anchor, Canvas, Colour, Label, Point};
use super::figure::Figure;
use super::legend::metres;
use super::painter::HALF_CAPITAL;
use super::trail::Grid;
use crate::maze::{Square, Unit, column_letters};

const RULED: Colour = [0xC4; 3];
const REFERENCE: Colour = [0x58; 3];

#[cfg(feature = "pictures")]
pub(super) const COLOURS: [Colour; 2] = [RULED, REFERENCE];

/// The light grid, and the letters and numbers on all four sides of it.
pub(super) fn paint_grid(canvas: &mut dyn Canvas, figure: &Figure<'_>, grid: Grid) {
    let (view, is_cells) = (&figure.view, figure.scene.layout().unit() == Unit::Cells);
    let last = Square::new(view.rows.end - 1, view.cols.end - 1);
    let [left, top, right, bottom] = grid.rect(Square::new(view.rows.start, view.cols.start), last);
    let middle = |axis: usize, square: usize| {
        grid.origin[axis] + (grid.reach(square) + grid.reach(square + 1)) / 2.0
    };
    let rules = |axis: usize, squares: &std::ops::Range<usize>| -> Vec<f32> {
        if figure.scene.has_thin_walls() {
            squares.clone().step_by(2).map(|square| middle(axis, square)).collect()
        } else {
            (squares.start..=squares.end)
                .map(|square| grid.origin[axis] + grid.reach(square))
                .collect()
        }
    };
    // Rules that are closer than a few of their own widths would only grey the page.
    let half = figure.scale.hairline() / 2.0;
    if figure.pitch() >= 12.0 * half {
        let upright = rules(0, &view.cols).into_iter().map(|x| [x - half, top, x + half, bottom]);
        let level = rules(1, &view.rows).into_iter().map(|y| [left, y - half, right, y + half]);

        canvas.rects(&mut upright.chain(level), RULED);
    }

    let (size, layout) = (figure.reference_size(), figure.scene.layout());
    let mut write = |text: &str, [x, y]: Point| {
        let at = [x, y + HALF_CAPITAL * size];
        canvas.text(Label { text, at, size, anchor: Anchor::Middle, colour: REFERENCE });
    };
    // Each square that has a reference, with its number. Where they would touch, some are left out.
    let numbered = |squares: &std::ops::Range<usize>, room: f32| {
        let positions = squares.clone().filter(|square| !is_cells || square % 2 == 1);
        let positions =
            positions.map(|square| (square, if is_cells { square / 2 } else { square }));
        positions.step_by((room / figure.pitch()).ceil() as usize).collect::<Vec<_>>()
    };
    let off = figure.doorstep() + 0.7 * size;
    for (square, col) in
        numbered(&view.cols, 0.8 * size * column_letters(layout.width() - 1).len() as f32)
    {
        for y in [top - off, bottom + off] {
            write(&column_letters(col), [middle(0, square), y]);
        }
    }
    let off = figure.doorstep() + 0.3 * size + figure.reference_width() / 2.0;
    for (square, row) in numbered(&view.rows, size) {
        for x in [left - off, right + off] {
            write(&(row + 1).to_string(), [x, middle(1, square)]);
        }
    }
}

/// The scale bar, if there is a spacing, and the lines beneath it.
pub(super) fn paint_footer(canvas: &mut dyn Canvas, figure: &Figure<'_>) {
    let (size, colour, middle) =
        (figure.scale.font, figure.scene.look.ink(), figure.size()[0] / 2.0);
    let (mut lines, mut baseline) = (figure.legend.footer.clone(), figure.footer_top() + size);
    if let Some(spacing) = figure.scene.look.spacing {
        let metre = f64::from(figure.pitch()) / spacing;
        let length = round_below(f64::from(figure.maze_size()[0]) / 2.0 / metre);
        let (half, rule) =
            ((length * metre / 2.0) as f32, (size / 8.0).max(figure.scale.hairline()));
        let tick =
            |x: f32| [x - rule / 2.0, baseline - size / 3.0, x + rule / 2.0, baseline + size / 3.0];
        let bar = [middle - half, baseline - rule / 2.0, middle + half, baseline + rule / 2.0];
        canvas.name("scale");
        canvas.rects(&mut [bar, tick(middle - half), tick(middle + half)].into_iter(), colour);
        lines.insert(0, format!("{} m", metres(length)));
        baseline += figure.leading();
    }
    for text in &lines {
        canvas.text(Label { text, at: [middle, baseline], size, anchor: Anchor::Middle, colour });
        baseline += figure.leading();
    }
}

/// The greatest of 1, 2, 5, 10, 20 and their like that is no more than `length`.
fn round_below(length: f64) -> f64 {
    let power = 10_f64.powf(length.log10().floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|&it| it <= length).unwrap_or(power)
}
