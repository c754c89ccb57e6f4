//! Pictures as a format. Finding the maze in one is the job of the module `picture`.

#[cfg(feature = "pictures")]
mod read;
#[cfg(feature = "pictures")]
pub(crate) mod write;

use super::codec::{Codec, Decode};
#[cfg(feature = "pictures")]
use super::codec::{Encode, NamePlace};
use super::ends::Fallback;
use super::options::Options;
use super::stream::Source;
use crate::message::Result;

#[cfg(feature = "pictures")]
pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::One(read::read),
    fallback: Fallback::Gaps,
    encode: Some(Encode {
        write: write::write,
        head: None,
        separator: None,
        name: NamePlace::Inside,
        has_heading: true,
        has_outside: true,
    }),
};

#[cfg(not(feature = "pictures"))]
pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::One(|_, _| Err(super::codec::missing_feature("pictures"))),
    fallback: Fallback::Gaps,
    encode: None,
};

pub(super) fn read_mask(input: &mut Source<'_>) -> Result<crate::maze::Mask> {
    #[cfg(feature = "pictures")]
    return crate::picture::mask::read(read::bytes(input)?);
    #[cfg(not(feature = "pictures"))]
    input.peek(0).and(Err(super::codec::missing_feature("pictures")))
}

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
    Ok(is_netpbm(input)? || super::npy::image::is_picture(input)?)
}

/// PBM, PGM and PPM begin with `P1` to `P6`, which may as well be a maze's title. So they are known
/// by the two numbers and the digit or raw byte after that, among comments.
fn is_netpbm(input: &mut Source<'_>) -> Result<bool> {
    const LONGEST_HEADER: usize = 4096;
    if input.peek(0)? != Some(b'P') {
        return Ok(false);
    }
    let Some(kind @ b'1'..=b'6') = input.peek(1)? else { return Ok(false) };
    let (mut numbers, mut previous, mut is_comment) = (0, b'P', false);
    for ahead in 2..LONGEST_HEADER {
        let Some(byte) = input.peek(ahead)? else { break };
        is_comment = (is_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        let byte = if is_comment { b' ' } else { byte };
        if !byte.is_ascii_whitespace() && (!byte.is_ascii_digit() || ahead == 2) {
            break;
        }
        numbers += usize::from(byte.is_ascii_digit() && !previous.is_ascii_digit());
        if numbers == 3 || numbers == 2 && kind == b'4' && byte.is_ascii_whitespace() {
            return Ok(true);
        }
        previous = byte;
    }
    Ok(false)
}
