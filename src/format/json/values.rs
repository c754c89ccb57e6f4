//! The values of a JSON file, one after another, each within the limits.

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::search;
use crate::format::codec::{Decoder, Recovery};
use crate::format::ends::Draft;
use crate::format::graph;
use crate::format::options::Options;
use crate::format::stream::{MOST_HELD_BYTES, Source};
use crate::format::title::fence_length;
use crate::message::{Error, Place, Result, Setting};

const DEEPEST: usize = 64;

#[derive(Default)]
pub(super) struct Values {
    /// The mazes of the last value that are still to be given out.
    drafts: VecDeque<Result<Draft>>,
    found: bool,
    /// Whether the last fault was in one maze of a sound value.
    may_go_on: bool,
}

/// The length of the value at the cursor, or of the rest of the input if that is not closed.
fn length(input: &mut Source<'_>) -> Result<usize> {
    let (mut length, mut depth, mut in_string) = (0, 0_usize, false);
    while let Some(byte) = input.peek(length)? {
        length += 1;
        match byte {
            b'\\' if in_string => length += 1,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            break;
        } else if depth > DEEPEST {
            return Err(Error::limit(format!(
                "the JSON is nested past the limit of {DEEPEST} levels"
            )));
        } else if length > MOST_HELD_BYTES {
            return Err(Error::limit("one JSON value is past the limit of 128 MiB")
                .with_hint("write each maze as a value of its own, on its own line"));
        }
    }
    Ok(length.min(input.rest().len()))
}

impl Decoder for Values {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        self.may_go_on = false;
        if self.drafts.is_empty() {
            input.skip_space()?;
            let fence = fence_length(input)?;
            input.skip(fence);
            if !input.skip_space()? && self.found {
                return Ok(None);
            }
            let (line, length) = (input.cursor().line, length(input)?);
            let text = &input.rest()[..length];
            // Indentation that came through a web page has no-break spaces.
            let text = String::from_utf8_lossy(text).replace('\u{A0}', " ");
            let value: &RawValue = serde_json::from_str(&text).map_err(|error| {
                let place =
                    Place::bare(line + error.line().max(1) as u64 - 1, error.column() as u64);
                let cause = error.to_string();
                let cause = cause.split(" at line").next().unwrap_or_default();
                let is_graph = text.as_bytes().starts_with(graph::BEGINNING);
                let what =
                    if is_graph { "this graph file is damaged" } else { "this is not valid JSON" };
                Error::invalid(format!("{what}: {cause}")).at(place)
            })?;
            let placed =
                |draft: Result<Draft>| draft.map_err(|error| error.at(Place::bare(line, 1)));
            self.drafts = match graph::read(value.get()) {
                Some(draft) => [placed(draft)].into(),
                None => search::mazes(value, line, options).into(),
            };
            if self.drafts.is_empty() {
                self.drafts.push_back(Err(Error::invalid(
                    "no maze was found: there is no maze in this JSON",
                )
                .see("give its rows under a key, as in {\"grid\": [[1, 0, 1], [1, 0, 1]]}, or take its numbers for costs", &[Setting::Costs])
                .at(Place::bare(line, 1))));
            }
            input.skip_text(length);
            self.found = true;
        }
        self.may_go_on = true;
        self.drafts.pop_front().transpose()
    }

    fn recover(&mut self, _: &mut Source<'_>) -> Result<Recovery> {
        Ok(if self.may_go_on { Recovery::PastMaze } else { Recovery::Impossible })
    }
}
