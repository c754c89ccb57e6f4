//! The JPEG decoder does not say that a file is cut short or of a rare kind, so these checks do.

use crate::message::Error;

pub(super) const SIGNATURE: &[u8] = b"\xFF\xD8\xFF";
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: &[u8] = b"\xFF\xD9";

/// The marker and the content of each segment. The first scan's content is all the rest.
fn segments(bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = bytes.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        // Any number of 0xFF may come before a marker, and decoders pass over other bytes too.
        let at =
            rest.windows(2).position(|pair| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xFF))?;
        let [_, marker, high, low, ref after @ ..] = rest[at..] else { return None };
        let length = usize::from(u16::from_be_bytes([high, low])).saturating_sub(2);
        let length = if marker == START_OF_SCAN { after.len() } else { length };
        let (content, after) = after.split_at_checked(length)?;
        rest = after;
        Some((marker, content))
    })
}

/// Whether the data ends early, which the decoder would hide by painting the rest grey. Bytes after
/// the end marker, such as a motion photo's video, are ignored.
pub(super) fn is_cut_short(bytes: &[u8], pixels: usize) -> bool {
    /// A block of 64 pixels takes a bit at least.
    const MOST_PIXELS_PER_BYTE: usize = 512;
    let scan = segments(bytes).find(|(marker, _)| *marker == START_OF_SCAN);
    let length = scan.and_then(|(_, scan)| memchr::memmem::find(scan, END_OF_IMAGE));
    length.is_none_or(|length| pixels / MOST_PIXELS_PER_BYTE > length)
}

/// The error for an undamaged JPEG of a rare kind, if this is one.
pub(super) fn unsupported(bytes: &[u8]) -> Option<Error> {
    let kind = segments(bytes).find_map(|segment| match segment {
        (0xC0..=0xC2, [12, ..]) => Some("has 12 bits a sample"),
        (0xC3, _) => Some("is lossless"),
        (0xC5..=0xC7, _) => Some("is hierarchical"),
        (0xC9..=0xCB | 0xCD..=0xCF, _) => Some("uses arithmetic coding"),
        _ => None,
    })?;
    let error = Error::unsupported(format!("this JPEG {kind}, which is not read"));
    Some(error.with_hint("open it, and save it as PNG or as an ordinary JPEG"))
}

/// Whether it was saved at a quality of about 35 or less, which can erase a line of a pixel or two.
pub(super) fn is_coarse(bytes: &[u8]) -> bool {
    // The first table has a byte that names it, and then the 64 steps that brightness is rounded to.
    let steps =
        segments(bytes).find_map(|(marker, content)| content.get(1..65).filter(|_| marker == 0xDB));
    steps.is_some_and(|steps| steps.iter().map(|&step| usize::from(step)).sum::<usize>() > 80 * 64)
}
