//! JSON that is more than a list of rows: objects that hold a grid, cells with their walls, and
//! lists of mazes. A bare list of rows is a `grid`.

#[cfg(feature = "json")]
mod cells;
#[cfg(feature = "json")]
mod ends;
#[cfg(feature = "json")]
mod object;
#[cfg(feature = "json")]
mod rows;
#[cfg(feature = "json")]
mod search;
#[cfg(feature = "json")]
mod values;

use super::codec::{Codec, Decode};
use super::ends::Fallback;
use super::options::Options;
use super::stream::Source;
use super::title::fence_length;
use crate::message::Result;

pub(super) const CODEC: Codec = Codec {
    recognise,
    #[cfg(feature = "json")]
    decode: Decode::Many(|_, _| Ok(Box::new(values::Values::default()))),
    #[cfg(not(feature = "json"))]
    decode: Decode::Many(|_, _| Err(super::codec::missing_feature("json"))),
    fallback: Fallback::Corners,
    encode: None,
};

/// A graph file is recognised and read as JSON, which looks for one first.
pub(super) const GRAPH_CODEC: Codec = Codec {
    #[cfg(feature = "json")]
    encode: Some(super::codec::Encode {
        write: super::graph::write,
        head: None,
        separator: Some(""),
        name: super::codec::NamePlace::Inside,
        has_heading: true,
        has_outside: true,
    }),
    ..CODEC
};

/// Whether the input opens with an object's first key, or with three lists. C's braces do neither.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    const FARTHEST: usize = 4096;
    let (mut lists, mut quotes, mut is_object) = (0, 0, false);
    for ahead in fence_length(input)?..FARTHEST {
        match (input.peek(ahead)?, is_object, quotes) {
            (Some(b'"'), true, 0 | 1) => quotes += 1,
            (Some(b'\n') | None, _, 1) => break,
            (_, _, 1) | (Some(b' ' | b'\t' | b'\r' | b'\n'), ..) => {}
            (Some(b':'), _, 2) => return Ok(true),
            (Some(b'['), false, _) if lists == 2 => return Ok(true),
            (Some(b'['), false, _) => lists += 1,
            (Some(b'{'), false, _) => is_object = true,
            _ => break,
        }
    }
    Ok(false)
}
