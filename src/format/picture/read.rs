//! From a picture's reading to an entry.

use std::io::Read;
use std::sync::Arc;

use crate::format::ends::{Draft, Fallback};
use crate::format::entry::Entry;
use crate::format::options::Options;
use crate::format::stream::Source;
use crate::maze::Unit;
use crate::message::{Advice, Error, Result, Setting};
use crate::picture::{Given, GivenPlace, Picture, Reading, Tone};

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
    let start =
        options.start.map(GivenPlace::Position).or(options.start_pixel.map(GivenPlace::Pixel));
    let pixels = options.exit_pixels.iter().copied().map(GivenPlace::Pixel);
    let exits =
        Vec::from_iter(options.exits.iter().copied().map(GivenPlace::Position).chain(pixels));
    let [wall, floor] = options.colours.each_ref().map(|text| Tone::named(text));
    let (picture, reading) =
        Picture::read(bytes(input)?, Given { start, exits: &exits, wall, floor })?;
    let Reading {
        layout,
        start,
        exits,
        facing,
        mut warnings,
        given_start,
        given_exits,
        refusal,
        ..
    } = reading;
    // One command may read text and pictures together, so symbols are no error here.
    for (text, setting) in options.colours.iter().zip([Setting::Wall, Setting::Floor]) {
        if !text.is_empty() && Tone::named(text).is_none() {
            let text = format!(
                "{text:?} is no colour, such as dark, light, red or #c02020, so it was not used"
            );
            warnings.push(Advice::new(text).see(&[setting]));
        }
    }
    let doubt = Advice::new(
        "no route, so the picture may have been misread; convert it to see what was taken as wall",
    )
    .or_plainly("no route, so the picture may have been misread; switch it off to see the walls")
    .see(&[Setting::Start, Setting::Exit]);
    let (name, doubt) = (picture.title.clone(), Some(Arc::new(doubt)));
    // The tracer has been through the doors.
    let fallback =
        if layout.unit() == Unit::Pixels { Fallback::Refuse("") } else { Fallback::Gaps };
    let draft = Draft { start, exits, facing, name, warnings, doubt, ..Draft::new(layout) };
    let options = Options { start: given_start, exits: given_exits, ..options.clone() };
    let mut entry = draft.settle(&options, fallback)?;
    if let (Err(unfinished), Some(why)) = (&mut entry.content, refusal) {
        unfinished.why = why;
    }
    if let Ok(maze) = &entry.content {
        picture.check_not_weave(maze)?;
    }
    entry.picture = Some(Box::new(picture));
    Ok(entry)
}
