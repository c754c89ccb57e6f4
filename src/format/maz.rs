//! The binary micromouse format: a byte for each cell of a 16×16 or 32×32 maze, column by column.

use std::io::Write;

use super::codec::{Codec, Decode, Encode, NamePlace, Note};
use super::encode::{as_cells, loss};
use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stream::Source;
use super::wall_bits;
use crate::maze::Direction;
use crate::message::{Advice, Error, Result};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::One(|input, options| read(input)?.settle(options, CODEC.fallback)),
    fallback: Fallback::Micromouse,
    encode: Some(Encode {
        write,
        head: None,
        separator: None,
        name: NamePlace::Nowhere,
        has_heading: false,
        has_outside: false,
    }),
};

const LARGEST: usize = 32 * 32;

/// Takes any length, so that a file that was cut short gets this format's error.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    let mut length = 0;
    while length <= LARGEST
        && let Some(byte) = input.peek(length)?
    {
        if byte >= 16 {
            return Ok(false);
        }
        length += 1;
    }
    Ok(input.rest()[..length].iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()))
}

fn read(input: &mut Source<'_>) -> Result<Draft> {
    input.peek(LARGEST)?;
    let bytes = input.rest();
    let side = match bytes.len() {
        256 => 16,
        LARGEST => 32,
        length => {
            let found = if length > LARGEST { "more".to_owned() } else { length.to_string() };
            return Err(Error::invalid(format!(
                "a binary maz file has 256 or 1,024 bytes, but this has {found}"
            ))
            .with_hint("it may have been cut short, or changed by an editor"));
        }
    };
    if let Some(offset) = bytes.iter().position(|&byte| byte >= 16) {
        return Err(Error::invalid(format!(
            "byte {offset} is {}, but wall bits go up to 15",
            bytes[offset]
        )));
    }
    wall_bits::layout((side, side), |x, y| bytes[x * side + y], |error, _, _| error).map(Draft::new)
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (layout, note) = as_cells(entry, Format::Maz)?;
    let (side, height) = (layout.width(), layout.height());
    if side != height || !matches!(side, 16 | 32) {
        let what = format!("it has {side}x{height} cells, and the format has only 16x16 and 32x32");
        return Err(loss(Format::Maz, what, Advice::new("write lines instead")));
    }
    let (corner, centre) = layout.micromouse_ends();
    if entry.ends() != (Some(corner), &centre[..]) && entry.ends() != (None, &[]) {
        let what = "its start and exit would be lost, since the format always means the bottom-left cell and the centre";
        return Err(loss(Format::Maz, what, Advice::new("write lines instead, which has marks")));
    }
    let walls = |index: usize| {
        let cell = wall_bits::square(side, index / side, index % side);
        let is_wall = |way: &Direction| !layout.floor().get(cell.step(*way));
        Direction::ALL.into_iter().filter(is_wall).map(Direction::bit).sum()
    };
    out.write_all(&(0..side * side).map(walls).collect::<Vec<u8>>())?;
    Ok(note)
}
