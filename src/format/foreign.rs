//! Files of types that are not read: what each is called, and one way to convert it.

use super::stream::Source;
use crate::message::{Advice, Error, Result};

/// Enough for every signature that is looked for.
const HEAD: usize = 2048;

const AS_PNG: &str = "save or export it as PNG, or take a screenshot of it";
const UNPACKED: &str = "unpack it, and read the files inside";
const AS_TEXT: &str = "open it, and save the maze as plain text or as a PNG picture";

/// The refusal of the input, if its beginning shows that it is no text of ours.
pub(super) struct Foreign {
    pub error: Error,
    /// Whether the type is certain. If not, the input is still searched for a maze.
    pub is_sure: bool,
}

/// Looks at the first line or, if that is no text, at a little more. Consumes nothing.
pub(super) fn identify(input: &mut Source<'_>) -> Result<Option<Foreign>> {
    let mut length = 0;
    while length < HEAD && input.peek(length)?.is_some_and(|byte| byte != b'\n' && byte != b'\r') {
        length += 1;
    }
    let line = &input.rest()[..length];
    let is_markup = line.starts_with(b"<");
    let is_control = |byte: &u8| *byte < 8 || (14..26).contains(byte);
    let is_binary = line.iter().any(is_control)
        || [&b"%PDF-"[..], b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"\x89HDF"]
            .iter()
            .any(|it| line.starts_with(it));
    if is_binary || is_markup || !line.is_ascii() && str::from_utf8(line).is_err() {
        input.peek(HEAD)?;
        length = input.rest().len().min(HEAD);
    }
    let head = &input.rest()[..length];
    let is_sure = is_binary || head.contains(&0);
    let error = match name(head) {
        Some((name, hint)) => {
            Error::unsupported(format!("this is {name}, which is not read")).with_advice(hint)
        }
        None if is_sure => Error::invalid("not a maze in any known format").with_hint(
            "this is binary data, or UTF-16 without a byte-order mark; save text as UTF-8",
        ),
        None => return Ok(None),
    };
    Ok((is_sure || is_markup || head.starts_with(b"{\\rtf")).then_some(Foreign { error, is_sure }))
}

fn name(head: &[u8]) -> Option<(String, Advice)> {
    let has = |bytes: &[u8]| memchr::memmem::find(head, bytes).is_some();
    let by = |command: &str, plainly| Advice::new(command).or_plainly(plainly);
    let found = infer::get(head);
    let (name, hint) = match found.map_or("", |found| found.extension()) {
        _ if head.starts_with(b"MATLAB ") => (
            "a MATLAB .mat file",
            Advice::new("in MATLAB or Octave, save the matrix with csvwrite('maze.csv', maze)"),
        ),
        _ if head.starts_with(b"\x89HDF") => {
            ("an HDF5 file", Advice::new("in Python, save the array with numpy.save"))
        }
        _ if matches!(head, [0x80, 2..=5, ..]) => (
            "a Python pickle",
            Advice::new("load it in Python, and save the array with numpy.save"),
        ),
        _ if has(b"<svg") => (
            "an SVG drawing",
            by("make a picture of it: rsvg-convert -b white maze.svg -o maze.png", AS_PNG),
        ),
        "pdf" => (
            "a PDF",
            by(
                "make a picture of the page: pdftoppm -png -r 200 -singlefile maze.pdf maze",
                AS_PNG,
            ),
        ),
        "zip" if has(b".npy") => {
            ("a NumPy .npz archive", Advice::new("unzip it, and read the .npy files inside"))
        }
        "xls" | "doc" | "ppt" | "msi" => {
            ("an old Office file", Advice::new("open it, and save it as .xlsx or as plain text"))
        }
        "xlsb" => ("a binary workbook", Advice::new("open it, and save it as .xlsx")),
        "heif" | "heic" => {
            ("a HEIC photograph", by("convert it: heif-convert maze.heic maze.jpg", AS_PNG))
        }
        "gz" => ("a gzip archive", by("unpack it first: gunzip maze.gz", UNPACKED)),
        _ => {
            let found = found?;
            let (kind, hint) = match found.matcher_type() {
                infer::MatcherType::Image => ("picture", AS_PNG),
                infer::MatcherType::Archive if found.extension() != "rtf" => ("archive", UNPACKED),
                infer::MatcherType::App => ("program", "run it, and save the maze that it prints"),
                _ => ("file", AS_TEXT),
            };
            return Some((format!("a .{} {kind}", found.extension()), Advice::new(hint)));
        }
    };
    Some((name.to_owned(), hint))
}
