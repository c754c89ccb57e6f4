//! The Moving AI benchmarks: a map, or a scenario file whose every row is a start and a goal on one.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::codec::{Codec, Decode, Decoder, Recovery};
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::{Line, Source, Stream};
use super::title;
use crate::error::{Error, Result, plural};
use crate::maze::{BitGrid, Layout, Position, Square, Unit};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Text(open),
    fallback: Fallback::Refuse("a map has no marks: give its ends, or read its scenario file"),
    encode: None,
};

const MAP_HINT: &str =
    "a map is the lines 'type octile', 'height H', 'width W' and 'map', then its rows";
const SCENARIO_HINT: &str =
    "a scenario's row is: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// The word after `key`, if those two are all of the line.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut words = text.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case(key))?;
    words.next().filter(|_| words.next().is_none())
}

fn is_map(text: &str) -> bool {
    value(text, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
}

fn is_scenario(text: &str) -> bool {
    matches!(value(text, "version"), Some("1" | "1.0"))
}

fn header(input: &mut Source<'_>) -> Result<Option<Line>> {
    let is_header = |text: &str| is_map(text) || is_scenario(text);
    Ok(title::first_line(input, &[], is_header)?.filter(|line| is_header(&line.text)))
}

/// "Version 1" may also be the title of a maze, so a scenario is known by its first row.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    let Some(mut line) = header(input)? else { return Ok(false) };
    if is_map(&line.text) {
        return Ok(true);
    }
    while title::glance(input, &mut line)? {
        if !line.is_blank() {
            return Ok(Query::parse(&line.text).is_some()
                || line.text.to_ascii_lowercase().contains(".map"));
        }
    }
    Ok(false)
}

/// Consumes the header, and returns the name above it and whether a scenario follows.
fn take_header(input: &mut Source<'_>) -> Result<(Option<String>, bool)> {
    let missing =
        || Error::invalid("expected 'type octile' or 'version 1' first").with_hint(MAP_HINT);
    let line = header(input)?.ok_or_else(missing)?;
    let name = title::take_until(input, line.number)?;
    input.consume(&line);
    Ok((name, is_scenario(&line.text)))
}

fn open(input: &mut Source<'_>, _: &Options) -> Result<Box<dyn Decoder>> {
    Ok(match take_header(input)? {
        (name, true) => Box::new(Scenario { name, ..Scenario::default() }),
        (name, false) => Box::new(Map(Some(Draft { name, ..Draft::new(read_map(input)?) }))),
    })
}

struct Map(Option<Draft>);

impl Decoder for Map {
    fn next(&mut self, _: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        Ok(self.0.take())
    }
}

/// Reads all that follows `type octile`.
fn read_map(input: &mut Source<'_>) -> Result<Layout> {
    let mut line = input.lines();
    let mut next = |line: &mut Line| loop {
        let found = input.take_line(line)?;
        if !found || !title::is_rule(&line.text) {
            return Ok::<_, Error>(found);
        }
    };
    let fault =
        |message: String, line: &Line| Error::invalid(message).with_hint(MAP_HINT).at(line.place());
    let (mut width, mut height) = (None, None);
    for _ in 0..2 {
        next(&mut line)?;
        let side = |key| value(&line.text, key).and_then(|number| number.parse::<u128>().ok());
        (width, height) = (width.or(side("width")), height.or(side("height")));
    }
    let (Some(width), Some(height)) = (width, height) else {
        return Err(fault("expected the height and the width".into(), &line));
    };
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    Layout::check_size(width, height, Unit::Squares).map_err(|error| error.at(line.place()))?;
    if !next(&mut line)? || !line.text.trim().eq_ignore_ascii_case("map") {
        return Err(fault("expected the word 'map'".into(), &line));
    }

    let mut floor = BitGrid::new(width, 0)?;
    while next(&mut line)? {
        let (row, text) = (floor.height(), line.text.trim());
        if row == height {
            return Err(fault(
                format!("more than the {} that the header gives", plural(height, "row")),
                &line,
            ));
        }
        if let Some((at, c)) =
            text.char_indices().find(|(_, c)| !".GS@OTW".contains(c.to_ascii_uppercase()))
        {
            let hint = "floor is . G or S, and wall is @ O T or W";
            return Err(Error::invalid(format!("{c:?} is not a square"))
                .with_hint(hint)
                .at(line.of(&text[at..at + c.len_utf8()])));
        }
        if text.len() != width {
            return Err(fault(
                format!("this row has {}, not {width}", plural(text.len(), "square")),
                &line,
            ));
        }
        floor.grow(1)?;
        floor.fill_row(row, |col| matches!(text.as_bytes()[col], b'.' | b'G' | b'S' | b'g' | b's'));
    }
    if floor.height() < height {
        return Err(fault(
            format!("the map ends after {}, not {height}", plural(floor.height(), "row")),
            &line,
        ));
    }
    Ok(Layout::new(floor, Unit::Squares))
}

struct Query {
    map: String,
    size: (usize, usize),
    ends: [Position; 2],
}

impl Query {
    fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [bucket, map @ .., width, height, x, y, goal_x, goal_y, length] = &words[..] else {
            return None;
        };
        bucket.parse::<u64>().ok().zip(length.replace(',', ".").parse::<f64>().ok())?;
        let number = |word: &&str| word.parse::<usize>().ok();
        let ends = [
            Position::new(number(y)?, number(x)?),
            Position::new(number(goal_y)?, number(goal_x)?),
        ];
        let map = map.join(" ").trim_matches('"').replace('\\', "/");
        (!map.is_empty()).then_some(Self { map, size: (number(width)?, number(height)?), ends })
    }
}

#[derive(Default)]
struct Scenario {
    name: Option<String>,
    maps: HashMap<String, Layout>,
    opened: Vec<PathBuf>,
    has_rows: bool,
}

fn find_map(map: &str, options: &Options) -> Result<PathBuf> {
    if options.is_self_contained {
        return Err(Error::unsupported(format!(
            "this scenario needs the map {map:?}, and no other file may be opened"
        ))
        .with_hint("open the map itself, and give its ends"));
    }
    let beside = options.folder.join(Path::new(map).file_name().unwrap_or_default());
    [options.folder.join(map), beside].into_iter().find(|path| path.is_file()).ok_or_else(|| {
        Error::invalid(format!("cannot find the map {map:?}"))
            .with_hint("put it beside the scenario file, or at that path from there")
    })
}

fn load_map(path: &Path) -> Result<Layout> {
    let read = || {
        let mut input = Stream::new(File::open(path)?).into_text();
        match take_header(&mut input)? {
            (_, false) => read_map(&mut input),
            (_, true) => Err(Error::invalid("this is a scenario, not a map")),
        }
    };
    read().map_err(|error| {
        Error::new(error.kind(), format!("in the map {}: {error}", path.display()))
    })
}

impl Scenario {
    fn draft(&mut self, text: &str, options: &Options) -> Result<Draft> {
        let query = Query::parse(text)
            .ok_or_else(|| Error::invalid("expected nine fields").with_hint(SCENARIO_HINT))?;
        if !self.maps.contains_key(&query.map) {
            let path = find_map(&query.map, options)?;
            if !self.opened.contains(&path) {
                self.opened.push(path.clone());
            }
            self.maps.insert(query.map.clone(), load_map(&path)?);
        }
        let layout = self.maps[&query.map].clone();
        let ((width, height), (real_width, real_height)) =
            (query.size, (layout.width(), layout.height()));
        if (width, height) != (real_width, real_height) {
            let message = format!(
                "this row is for a map of {width}x{height}, but the map is {real_width}x{real_height}"
            );
            return Err(Error::invalid(message).with_hint(SCENARIO_HINT));
        }
        let end = |index: usize, name, is_replaced: bool| -> Result<Option<Square>> {
            (!is_replaced).then(|| layout.floor_at(query.ends[index], name)).transpose()
        };
        let (start, exit) =
            (end(0, "start", options.start.is_some())?, end(1, "goal", !options.exits.is_empty())?);
        Ok(Draft {
            start,
            exits: exit.into_iter().collect(),
            name: self.name.take(),
            ..Draft::new(layout)
        })
    }
}

impl Decoder for Scenario {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        let mut line = input.lines();
        while input.take_line(&mut line)? {
            if !line.is_blank() && !is_scenario(&line.text) {
                self.has_rows = true;
                let draft =
                    self.draft(&line.text, options).map_err(|error| error.at(line.place()))?;
                return Ok(Some(Draft { line: Some(line.number), ..draft }));
            }
        }
        if self.has_rows {
            Ok(None)
        } else {
            Err(Error::invalid("no maze: the scenario has no rows"))
        }
    }

    /// A bad row has been consumed already, unless it is too long, which fails here again.
    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        let has_more = input.next_line(&mut input.lines())?;
        Ok(if has_more { Recovery::PastMaze } else { Recovery::Impossible })
    }

    fn opened(&self) -> &[PathBuf] {
        &self.opened
    }
}
