//! What makes a drawing a plan to cut from: a grid with its references, and a scale.

use super::figure::{Figure, REFERENCE_COLOUR, RULE_COLOUR};
use super::grid::Grid;
use super::legend::metres;
use crate::draw::paint::{Canvas, Label};
use crate::maze::{Unit, column_letters};

/// The light grid, and the letters and numbers on all four sides of it.
pub fn paint_grid(canvas: &mut dyn Canvas, figure: &Figure<'_>, grid: Grid) {
    let (layout, [left, top, right, bottom]) = (figure.scene.layout(), grid.rect(&figure.view));
    let squares = |axis: usize| [&figure.view.cols, &figure.view.rows][axis].clone();
    let edge = |axis: usize, square| grid.origin[axis] + grid.offset(square);
    let middle = |axis, square| (edge(axis, square) + edge(axis, square + 1)) / 2.0;
    let rules = |axis: usize| -> Vec<f32> {
        if figure.scene.has_thin_walls() {
            squares(axis).step_by(2).map(|square| middle(axis, square)).collect()
        } else {
            (squares(axis).start..=squares(axis).end).map(|square| edge(axis, square)).collect()
        }
    };
    // Rules that are closer than a few of their own widths would only turn the page grey.
    let half = figure.scale.hairline() / 2.0;
    if figure.pitch() >= 12.0 * half {
        let upright = rules(0).into_iter().map(|x| [x - half, top, x + half, bottom]);
        let level = rules(1).into_iter().map(|y| [left, y - half, right, y + half]);
        canvas.rects(&mut upright.chain(level), RULE_COLOUR);
    }

    let (size, stride) =
        (figure.reference_size(), if layout.unit() == Unit::Cells { 2 } else { 1 });
    let mut write = |text: &str, at| canvas.text(Label::over(text, at, size, REFERENCE_COLOUR));
    // The squares that get a reference. Where references would touch, some are left out.
    let referenced = |axis, room: f32| {
        let positions = squares(axis).filter(move |square| square % stride == stride - 1);
        positions.step_by((room / figure.pitch()).ceil() as usize)
    };
    let off = figure.door_margin() + 0.7 * size;
    for col in referenced(0, 0.8 * size * column_letters(layout.width() - 1).len() as f32) {
        for y in [top - off, bottom + off] {
            write(&column_letters(col / stride), [middle(0, col), y]);
        }
    }
    let off = figure.door_margin() + 0.3 * size + figure.reference_width() / 2.0;
    for row in referenced(1, size) {
        for x in [left - off, right + off] {
            write(&(row / stride + 1).to_string(), [x, middle(1, row)]);
        }
    }
}

/// The scale bar, if there is a spacing, and the lines beneath it.
pub fn paint_footer(canvas: &mut dyn Canvas, figure: &Figure<'_>) {
    let (size, ink, middle) = (figure.scale.font, figure.scene.look.ink(), figure.size()[0] / 2.0);
    let (mut lines, mut y) = (figure.legend.footer.clone(), figure.footer_top() + size);
    if let Some(spacing) = figure.scene.look.spacing {
        let metre = f64::from(figure.pitch()) / spacing;
        let length = round_below(f64::from(figure.maze_size()[0]) / 2.0 / metre);
        let [left, right] = [-0.5, 0.5].map(|side| middle + (side * length * metre) as f32);
        let half = (size / 8.0).max(figure.scale.hairline()) / 2.0;
        let tick = |x: f32| [x - half, y - size / 3.0, x + half, y + size / 3.0];
        let parts = [[left, y - half, right, y + half], tick(left), tick(right)];
        canvas.name("scale");
        canvas.rects(&mut parts.into_iter(), ink);
        lines.insert(0, format!("{} m", metres(length)));
        y += figure.line_height();
    }
    for text in &lines {
        canvas.text(Label::centred(text, [middle, y], size, ink));
        y += figure.line_height();
    }
}

/// The greatest of 1, 2, 5, 10, 20 and their like that is no more than `length`.
fn round_below(length: f64) -> f64 {
    let power = 10_f64.powf(length.log10().floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|&it| it <= length).unwrap_or(power)
}
