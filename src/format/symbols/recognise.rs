//! Telling a maze from other text that is laid out in rows and columns.

use super::convention::Points;
use super::table::Table;
use super::walls::likeliest_walls;
use crate::format::options::Options;
use crate::format::symbol::Symbol;

/// Whether a table may be a maze, rather than words or figures that happen to line up. Its blanks
/// do not count if they `are_spacing`.
pub(in crate::format) fn is_maze(table: &Table, are_spacing: bool, options: &Options) -> bool {
    let is_known = |it: Symbol| {
        it.is_usual() || options.names(it) || it.is_written_mark() && table.count(it) == 1
    };
    let has_costs = table.symbols().any(|it| options.costs.number(it).is_some());
    if has_costs || table.symbols().all(is_known) {
        return true;
    }
    let (mut census, walls) = (table.census(), likeliest_walls(table, false, options));
    census.retain(|tally| !are_spacing || tally.symbol != Symbol::BLANK);
    let count = |is_counted: &dyn Fn(Symbol) -> bool| -> usize {
        census.iter().filter(|tally| is_counted(tally.symbol)).map(|tally| tally.count).sum()
    };
    let wall = count(&|symbol| walls.contains(&symbol));
    let floor = census.iter().find(|it| !walls.contains(&it.symbol)).map_or(0, |it| it.count);
    // Up to two marks need no explaining.
    let unexplained = (count(&|_| true) - wall - floor).saturating_sub(2);
    // One `#` at the head of each line is a comment's.
    let is_comment = (0..table.height()).all(|row| table.get(row, 0).is_among("#"))
        && count(&|it| it.is_among("#")) == table.height();
    let has_sure_wall = walls.iter().any(|&wall| Points::of(wall).is_sure_wall());
    let is_told = wall > 0 && (!options.walls.is_empty() || walls.contains(&Symbol::INFINITY));
    let is_marked = count(&|it| it.is_among("S")) == 1 && count(&|it| it.is_among("EGFT")) > 0;
    if is_told || is_marked && (has_sure_wall || unexplained <= wall.max(1)) {
        return true;
    } else if table.width() < 3 || table.height() < 3 || is_comment {
        return false;
    } else if has_sure_wall && unexplained <= wall {
        return true;
    }

    // Figures and code line up too, but in many symbols, brackets or slants. A maze has many symbols
    // only if its walls are strokes or letters, and then its floor is a usual one.
    let is_drawn = |it: &Symbol| it.is_stroke() || it.letter().is_some_and(char::is_alphabetic);
    let has_drawn_walls = walls.iter().all(is_drawn) && table.symbols().any(Symbol::is_usual_floor);
    let has_few_symbols = census.len() <= 6;
    let has_slants = table.has(Symbol::Char('/')) && table.has(Symbol::Char('\\'));
    let has_brackets = has_slants || walls.iter().any(|it| it.is_among("{}()[]/;,\"'"));
    let may_be_walls = !has_brackets && (walls.len() == 1 || has_few_symbols || has_drawn_walls);
    let on_border = table.border();
    let is_framed = census.iter().all(|it| walls.contains(&it.symbol) || on_border(it.symbol) == 0);
    let is_explained = 2 * unexplained <= wall || has_few_symbols && is_framed;
    may_be_walls && is_explained && floor > 0 && wall > 1
}
