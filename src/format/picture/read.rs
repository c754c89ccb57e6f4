//! From a picture's reading to an entry.

use std::io::Read;
use std::sync::Arc;

use crate::format::ends::{Draft, Fallback};
use crate::format::entry::Entry;
use crate::format::options::Options;
use crate::format::stream::Source;
use crate::maze::Unit;
use crate::message::{Advice, Error, Result, Setting};
use crate::picture::{Given, Picture, Reading};

const MOST_BYTES: u64 = 640 << 20;

pub(super) fn bytes(input: &mut Source<'_>) -> Result<Vec<u8>> {
    if let Some(png) = crate::format::npy::image::as_png(input)? {
        return Ok(png);
    }
    let mut bytes = Vec::new();
    if input.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Error::limit("the picture is past the limit of 640 MiB"));
    }
    Ok(bytes)
}

pub(super) fn read(input: &mut Source<'_>, options: &Options) -> Result<Entry> {
    let (picture, reading) =
        Picture::read(bytes(input)?, Given { start: options.start, exits: &options.exits })?;
    let Reading { layout, start, exits, facing, warnings, no_ends } = reading;
    let doubt = Advice::new(
        "no route, so the picture may have been misread; convert it to see what was taken as wall",
    )
    .see(&[Setting::Start, Setting::Exit]);
    let (name, doubt) = (picture.title.clone(), Some(Arc::new(doubt)));
    let draft = Draft { start, exits, facing, name, warnings, doubt, ..Draft::new(layout) };

    let mut entry = if draft.layout.unit() == Unit::Pixels {
        // The tracer has placed the ends that were given, and has been through the doors.
        let rest = Options { start: None, exits: Vec::new(), ..options.clone() };
        draft.settle(&rest, Fallback::Refuse(""))?
    } else {
        draft.settle(options, Fallback::Gaps)?
    };
    if let (Err(unfinished), Some(why)) = (&mut entry.content, no_ends) {
        unfinished.why = why;
    }
    entry.picture = Some(Box::new(picture));
    Ok(entry)
}
