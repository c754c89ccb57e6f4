//! The Moving AI benchmarks: a map, or a scenario file whose every row is a start and a goal on one.

mod map;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::codec::{Codec, Decode, Decoder, Recovery};
use super::costs::Terrain;
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::{Line, Source, Stream};
use super::title;
use crate::maze::{Position, Square};
use crate::message::{Advice, Error, Result};
use map::{MAP_HINT, Map, value};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Many(open),
    fallback: Fallback::Refuse("a map has no marks: give its ends, or read its scenario file"),
    encode: None,
};

const SCENARIO_HINT: &str =
    "a scenario's row is: bucket, map, width, height, start x, start y, goal x, goal y, length";

fn is_map(text: &str) -> bool {
    let is_known =
        |kind: &str| ["octile", "octile-corner"].iter().any(|it| it.eq_ignore_ascii_case(kind));
    value(text, "type").is_some_and(is_known)
}

fn is_version(text: &str) -> bool {
    matches!(value(text, "version"), Some("0" | "0.0" | "1" | "1.0"))
}

/// A scenario of version 0 need not say so, and then begins with its first row.
fn is_first_row(text: &str) -> bool {
    Query::parse(text).is_some_and(|query| query.map.to_ascii_lowercase().ends_with(".map"))
}

fn header(input: &mut Source<'_>) -> Result<Option<Line>> {
    let is_header = |text: &str| is_map(text) || is_version(text) || is_first_row(text);
    Ok(title::first_line(input, &[], is_header)?.filter(|line| is_header(&line.text)))
}

/// "Version 1" may also be the title of a maze, so a scenario is known by its first row.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    let Some(mut line) = header(input)? else { return Ok(false) };
    if !is_version(&line.text) {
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
    if !is_first_row(&line.text) {
        input.consume(&line);
    }
    Ok((name, !is_map(&line.text)))
}

fn open(input: &mut Source<'_>, options: &Options) -> Result<Box<dyn Decoder>> {
    let (name, is_scenario) = take_header(input)?;
    if is_scenario {
        return Ok(Box::new(Scenario { name, ..Scenario::default() }));
    }
    let goals: Vec<Position> = options.exits.iter().map(|exit| exit.position()).collect();
    let map = map::read(input, &options.costs)?;
    let layout = map.layout(options.start.map(|start| start.position()), &goals)?;
    Ok(Box::new(LoneMap(Some(Draft { name, terrain: map.terrain, ..Draft::new(layout) }))))
}

struct LoneMap(Option<Draft>);

impl Decoder for LoneMap {
    fn next(&mut self, _: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        Ok(self.0.take())
    }
}

struct Query {
    map: String,
    /// Version 0 gives none.
    size: Option<(usize, usize)>,
    ends: [Position; 2],
    length: f64,
}

impl Query {
    fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [bucket, before @ .., x, y, goal_x, goal_y, length] = &words[..] else {
            return None;
        };
        let (_, length) =
            bucket.parse::<u64>().ok().zip(length.replace(',', ".").parse::<f64>().ok())?;
        let number = |word: &&str| word.parse::<usize>().ok();
        let ends = [
            Position::new(number(y)?, number(x)?),
            Position::new(number(goal_y)?, number(goal_x)?),
        ];
        let (map, size) = match before {
            [map @ .., width, height] if !map.is_empty() && number(height).is_some() => {
                (map, Some((number(width)?, number(height)?)))
            }
            map if map.last().is_some_and(|name| number(name).is_none()) => (map, None),
            _ => return None,
        };
        let map = map.join(" ").trim_matches('"').replace('\\', "/");
        (!map.is_empty()).then_some(Self { map, size, ends, length })
    }
}

#[derive(Default)]
struct Scenario {
    name: Option<String>,
    maps: HashMap<String, Map>,
    /// The last map that was scaled, and its name.
    scaled: Option<(String, Map)>,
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
    let (path, name) = (Path::new(map), Path::new(Path::new(map).file_name().unwrap_or_default()));
    let places = [options.folder.join(path), options.folder.join(name), path.into(), name.into()];
    places.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        Error::invalid(format!("cannot find the map {map:?}")).with_hint(
            "put it beside the scenario file, or at that path from there or from the current folder",
        )
    })
}

fn load_map(path: &Path, options: &Options) -> Result<Map> {
    let read = || {
        let mut input = Stream::new(File::open(path)?).into_text();
        match take_header(&mut input)? {
            (_, false) => map::read(&mut input, &options.costs),
            (_, true) => Err(Error::invalid("this is a scenario, not a map")),
        }
    };
    let inside = |error: Error| format!("in the map {}: {error}", path.display());
    read().map_err(|error| Error::new(error.kind(), inside(error)))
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
            self.maps.insert(query.map.clone(), load_map(&path, options)?);
        }
        let (mut map, mut warnings) = (self.maps[&query.map].clone(), Vec::new());
        if let Some(size @ (width, height)) = query.size.filter(|&size| size != map.size()) {
            let is_it = |(name, map): &(String, Map)| *name == query.map && map.size() == size;
            let scaled = match self.scaled.take().filter(is_it) {
                Some((_, scaled)) => scaled,
                None => {
                    let (real_width, real_height) = map.size();
                    warnings.push(Advice::new(format!(
                        "scaled the map from {real_width}x{real_height} to the scenario's {width}x{height}"
                    )));
                    map.scaled(size)?
                }
            };
            map = scaled.clone();
            self.scaled = Some((query.map.clone(), scaled));
        }
        let start = options.start.map_or(query.ends[0], |start| start.position());
        let goals = if options.exits.is_empty() { &query.ends[1..] } else { &[] };
        let layout = map.layout(Some(start), goals)?;
        let end = |index: usize, name, is_replaced: bool| -> Result<Option<Square>> {
            (!is_replaced).then(|| layout.floor_at(query.ends[index], name)).transpose()
        };
        let (start, exit) =
            (end(0, "start", options.start.is_some())?, end(1, "goal", !options.exits.is_empty())?);
        let published =
            Some(query.length).filter(|_| options.start.is_none() && options.exits.is_empty());
        let terrain = Terrain { is_scenario: true, published, ..*map.terrain.unwrap_or_default() };
        Ok(Draft {
            terrain: Some(Box::new(terrain)),
            start,
            exits: exit.into_iter().collect(),
            name: self.name.take(),
            warnings,
            ..Draft::new(layout)
        })
    }
}

impl Decoder for Scenario {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        let mut line = input.lines();
        while input.take_line(&mut line)? {
            if !line.is_blank() && !is_version(&line.text) {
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
