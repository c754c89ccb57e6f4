//! From a table to a draft: trying the proposed walls, and saying what was inferred.

use std::sync::Arc;

use super::marks::Marks;
use super::table::{Table, Tally};
use super::walls::{likeliest_walls, proposals};
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::stated::Stated;
use crate::format::symbol::Symbol;
use crate::maze::Square;
use crate::message::{Advice, Error, Place, Result, Setting, listed};

/// Whether a table may be a maze, rather than words or figures that happen to line up.
pub(in crate::format) fn is_maze(table: &Table, options: &Options) -> bool {
    shows_maze(table, table.census(), options)
}

/// [`is_maze`] for a table whose blanks may only be parting its symbols.
pub(in crate::format) fn is_spaced_maze(table: &Table, options: &Options) -> bool {
    let mut census = table.census();
    census.retain(|tally| tally.symbol != Symbol::BLANK);
    shows_maze(table, census, options)
}

fn shows_maze(table: &Table, census: Vec<Tally>, options: &Options) -> bool {
    if table.symbols().all(Symbol::is_usual) {
        return true;
    }
    let walls = likeliest_walls(table, options);
    let count = |is_counted: &dyn Fn(Symbol) -> bool| -> usize {
        census.iter().filter(|tally| is_counted(tally.symbol)).map(|tally| tally.count).sum()
    };
    let wall_count = count(&|symbol| walls.contains(&symbol));
    let is_marked = count(&|it| it.is_among("S")) == 1 && count(&|it| it.is_among("EGFT")) > 0;
    let is_told = !options.walls.is_empty() && wall_count > 0;
    let open: Vec<&Tally> = census.iter().filter(|it| !walls.contains(&it.symbol)).collect();
    let floor_count = open.first().map_or(0, |floor| floor.count);
    // Up to two marks need no explaining.
    let unexplained = (count(&|_| true) - wall_count - floor_count).saturating_sub(2);
    let has_room = table.width() >= 3 && table.height() >= 3;
    let has_sure_walls = walls.iter().any(|wall| wall.is_among("#█"));
    is_told
        || is_marked && (unexplained <= wall_count.max(1) || has_sure_walls)
        || has_room && floor_count > 0 && wall_count > 1 && 2 * unexplained <= wall_count
        || has_room && has_sure_walls && unexplained <= wall_count
}

/// The maze that a table of even rows shows. `place` says where a square is in the file.
pub(in crate::format) fn read(
    table: &Table,
    options: &Options,
    stated: &Stated,
    place: &dyn Fn(Square) -> Place,
) -> Result<Draft> {
    let census = table.census();
    if let Some(noise) = census.iter().find(|tally| tally.symbol.is_noise()) {
        let message = match noise.symbol {
            Symbol::Char(c) if c.is_control() => format!("{c:?} is not a square"),
            _ => "this is not UTF-8; save the file as UTF-8".to_owned(),
        };
        return Err(Error::invalid(message).at(place(noise.first)));
    }
    let mut firm = None;
    let mut proposals = proposals(table, options).into_iter().peekable();
    while let Some(proposal) = proposals.next() {
        let walls = &proposal.walls;
        let open: Vec<Tally> =
            census.iter().copied().filter(|tally| !walls.contains(&tally.symbol)).collect();
        let bare = Draft { stated: stated.boxed(), ..Draft::new(table.layout(walls)?) };
        let squares = |tally| table.squares(tally);
        let (mut draft, marks) =
            Marks::place(&bare, &open, options, Fallback::Corners, squares, place)?;
        let walls: Vec<Symbol> =
            census.iter().map(|tally| tally.symbol).filter(|it| walls.contains(it)).collect();
        draft.warnings.extend(describe(&walls, &open, &marks, options));
        draft.doubt = doubt(&walls, &open, options);
        if proposal.is_on_trial {
            if draft.is_convincing(options, Fallback::Corners)? {
                return Ok(draft);
            }
        } else if proposals.peek().is_none()
            || draft.is_sure_of_ends(options)
            || draft.is_convincing(options, Fallback::Corners)?
        {
            return Ok(draft);
        } else {
            firm = Some(draft);
        }
    }
    firm.ok_or_else(|| Error::invalid("cannot tell the walls"))
}

/// What to say if there is no route where `wall` was taken for wall, and `other` for floor.
pub(in crate::format) fn swap_doubt(wall: Symbol, other: Symbol) -> Arc<Advice> {
    let advice = Advice::new(format!("no route with {wall} as wall"));
    Arc::new(advice.set_if(format!("{wall} is the path"), Setting::Wall, other))
}

fn doubt(walls: &[Symbol], open: &[Tally], options: &Options) -> Option<Arc<Advice>> {
    let floor = open.first()?.symbol;
    let is_inferred = options.walls.is_empty() && options.floors.is_empty();
    match *walls {
        [wall] if is_inferred && !wall.is_among("#█X") && !floor.is_among(" .") => {
            Some(swap_doubt(wall, floor))
        }
        _ => None,
    }
}

/// The warning that gives the reading, unless it is all as the manual or the options say.
pub(in crate::format) fn describe(
    walls: &[Symbol],
    open: &[Tally],
    marks: &Marks,
    options: &Options,
) -> Option<Advice> {
    const MOST_LISTED: usize = 8;
    let names = |symbols: &[Symbol]| {
        let mut names: Vec<String> =
            symbols.iter().take(MOST_LISTED).map(Symbol::to_string).collect();
        names.extend((symbols.len() > MOST_LISTED).then(|| "others".to_owned()));
        listed(&names, "and")
    };
    let is_told = !options.walls.is_empty();
    let is_plain_floor = |symbol: Symbol| {
        symbol.is_usual_floor()
            || options.is_named_floor(symbol)
            || is_told && symbol.is_usual_wall()
    };
    let symbols = open.iter().map(|tally| tally.symbol);
    let floors: Vec<Symbol> = symbols.filter(|&it| !marks.has(it) && !is_plain_floor(it)).collect();
    let start = marks.start.filter(|_| options.start.is_none() && options.start_symbol.is_none());
    let start: Vec<Symbol> = start.iter().map(|tally| tally.symbol).collect();
    let mut exits: Vec<Symbol> = marks.exits.iter().map(|tally| tally.symbol).collect();
    if !options.exits.is_empty() || !options.exit_symbols.is_empty() {
        exits.clear();
    }
    let walls = if is_told { &[] } else { walls };

    let has_b = marks.has(Symbol::Char('B'));
    let is_plain = floors.is_empty()
        && matches!(walls, [] | [_])
        && walls.iter().all(|wall| wall.is_usual_wall())
        && start.iter().all(|it| it.is_among("S") || it.is_among("A") && has_b)
        && exits.iter().all(|it| it.is_among("EGB"));
    if is_plain {
        return None;
    }
    let roles = [
        (walls, "wall", Setting::Wall),
        (&floors, "floor", Setting::Floor),
        (&start, "the start", Setting::Start),
        (&exits, "the exit", Setting::Exit),
    ];
    let (parts, settings): (Vec<String>, Vec<Setting>) = (roles.into_iter())
        .filter(|(symbols, ..)| !symbols.is_empty())
        .map(|(symbols, role, setting)| (format!("{} as {role}", names(symbols)), setting))
        .unzip();
    Some(Advice::new(format!("read {}", listed(&parts, "and"))).see(&settings))
}
