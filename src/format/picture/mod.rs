//! Pictures of mazes, in blocks or with thin walls.
//!
//! `pixels` decodes, `palette` picks the wall and floor colours, and `ink` measures each pixel
//! between them. `frame` finds the outer wall, `axis` proposes grids from the edges inside it, and
//! `sample` keeps only a grid that explains the pixels. `blobs` then finds the green and red marks.

#[cfg(feature = "pictures")]
mod axis;
#[cfg(feature = "pictures")]
mod blobs;
#[cfg(feature = "pictures")]
mod fit;
#[cfg(feature = "pictures")]
mod frame;
#[cfg(feature = "pictures")]
mod ink;
#[cfg(feature = "pictures")]
mod palette;
#[cfg(feature = "pictures")]
mod pixels;
#[cfg(feature = "pictures")]
mod sample;
#[cfg(feature = "pictures")]
pub(crate) mod stamp;
#[cfg(feature = "pictures")]
mod write;

use super::codec::{Codec, Decode};
#[cfg(feature = "pictures")]
use super::codec::{Encode, NamePlace};
use super::ends::Fallback;
use super::options::Options;
use super::stream::Source;
use crate::error::Result;

#[cfg(feature = "pictures")]
pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::One(fit::read),
    fallback: Fallback::Gaps,
    encode: Some(Encode {
        write: write::write,
        head: None,
        separator: None,
        name: NamePlace::Inside,
        has_heading: true,
    }),
};

#[cfg(not(feature = "pictures"))]
pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::One(|_, _| Err(super::codec::missing_feature("pictures"))),
    fallback: Fallback::Gaps,
    encode: None,
};

/// The colours that we mark the start and the exits with.
pub(crate) const GREEN: [u8; 3] = [0x00, 0x96, 0x3C];
pub(crate) const RED: [u8; 3] = [0xD0, 0x20, 0x20];

/// `?` is any byte.
const SIGNATURES: [&[u8]; 6] =
    [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a", b"BM????\0\0\0\0", b"RIFF????WEBP"];

fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    'signatures: for signature in SIGNATURES {
        for (ahead, &wanted) in signature.iter().enumerate() {
            if input.peek(ahead)?.is_none_or(|byte| byte != wanted && wanted != b'?') {
                continue 'signatures;
            }
        }
        return Ok(true);
    }
    Ok(false)
}
