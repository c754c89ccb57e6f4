//! Reading the files of a submission into memory, from a folder or a zip that cannot be trusted.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

use super::code;
use super::language::Language;

/// The contents of each file, by its path within the submission.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 2000;

/// Why a submission cannot be tested, where the fault is its own and not the machine's.
#[derive(Debug)]
pub struct Unfit(pub String);

impl std::fmt::Display for Unfit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unfit {}

/// Whether it is something that an editor, an archiver or a build left behind.
fn is_litter(name: &OsStr) -> bool {
    let names = ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "target", "venv"];
    name.as_encoded_bytes().starts_with(b".") || names.iter().any(|it| name == *it)
}

fn leaves(path: &Path) -> Unfit {
    Unfit(format!("{} leads out of the submission", path.display()))
}

/// Adds files up to the limits.
#[derive(Default)]
struct Collector {
    files: Files,
    bytes: u64,
}

impl Collector {
    fn add(&mut self, name: PathBuf, content: impl Read) -> Result<()> {
        let mut bytes = Vec::new();
        self.bytes += content.take(MOST_BYTES + 1 - self.bytes).read_to_end(&mut bytes)? as u64;
        self.files.insert(name, bytes);
        ensure!(self.bytes <= MOST_BYTES, Unfit(format!("it holds over {} MiB", MOST_BYTES >> 20)));
        ensure!(self.files.len() <= MOST_FILES, Unfit(format!("it holds over {MOST_FILES} files")));
        Ok(())
    }

    fn add_file(&mut self, name: &Path, path: &Path) -> Result<()> {
        let cannot_read = || format!("cannot read {}", path.display());
        self.add(name.to_owned(), fs::File::open(path).with_context(cannot_read)?)
    }
}

pub fn of_file(path: &Path) -> Result<Files> {
    let mut collector = Collector::default();
    collector.add_file(path.file_name().unwrap_or_default().as_ref(), path)?;
    Ok(collector.files)
}

/// A source file, with the headers and modules that it names, in its folder or beneath it.
pub fn of_source(path: &Path, language: Language) -> Result<Files> {
    let home = std::path::absolute(path)?.with_file_name("");
    let mut collector = Collector { files: of_file(path)?, bytes: 0 };
    loop {
        let texts = collector.files.values().map(|bytes| code::imports(&text(bytes), language));
        let imports = texts.collect::<Vec<_>>().join("\n");
        let is_named = |path: &Path| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            stem == "__init__" || code::mentions(&imports, &stem)
        };
        let walk = WalkDir::new(&home).min_depth(1).into_iter();
        let count = collector.files.len();
        for entry in walk.filter_entry(|it| is_named(it.path())).flatten() {
            let name = entry.path().strip_prefix(&home)?;
            if language.can_use(name)
                && entry.path().is_file()
                && !collector.files.contains_key(name)
            {
                collector.add_file(name, entry.path())?;
            }
        }
        if collector.files.len() == count {
            return Ok(collector.files);
        }
    }
}

pub fn of_folder(folder: &Path) -> Result<Files> {
    /// A file this large that is neither a program nor a zip is a report or a recording.
    const LARGE: u64 = 8 << 20;
    let (root, mut collector) = (folder.canonicalize()?, Collector::default());
    let walk = WalkDir::new(&root).min_depth(1).into_iter();
    for entry in walk.filter_entry(|it| !is_litter(it.file_name())) {
        let path = entry?.into_path();
        let name = path.strip_prefix(&root)?;
        // A link that leads nowhere is passed over.
        let Ok(real) = path.canonicalize() else { continue };
        ensure!(real.starts_with(&root), leaves(name));
        let may_be_large = ["", "exe", "out", "zip"].contains(&&*crate::output::ending(name));
        if real.is_file() && (may_be_large || real.metadata()?.len() < LARGE) {
            collector.add_file(name, &real)?;
        }
    }
    Ok(collector.files)
}

pub fn of_zip(bytes: &[u8]) -> Result<Files> {
    // The zip is in memory, so any error is its own.
    unzip(bytes).map_err(|error| Unfit(format!("its zip is refused: {error}")).into())
}

fn unzip(bytes: &[u8]) -> Result<Files> {
    let (mut zip, mut collector) =
        (zip::ZipArchive::new(Cursor::new(bytes))?, Collector::default());
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        // Some archivers on Windows write backslashes, and macOS writes UTF-8 without saying so.
        let raw = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let name = resolved(Path::new(""), &raw).ok_or_else(|| leaves(raw.as_ref()))?;
        if raw.ends_with('/') || name.iter().any(is_litter) {
            continue;
        }
        let is_sound = (1..=250).contains(&name.as_os_str().len()) && !raw.contains('\0');
        ensure!(is_sound, "a file's name is empty, damaged or too long");
        if entry.is_symlink() {
            let target = std::io::read_to_string(entry.take(4096))?;
            resolved(&name.with_file_name(""), &target).ok_or_else(|| leaves(&name))?;
        } else {
            collector.add(name, entry)?;
        }
    }
    let files = collector.files;
    let is_in_file = |name: &PathBuf| name.ancestors().skip(1).any(|it| files.contains_key(it));
    ensure!(!files.keys().any(is_in_file), "it has a file and a folder of one name");
    Ok(files)
}

/// Where `path` leads from `folder`, unless that is outside the submission.
fn resolved(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut result = folder.to_owned();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) if !name.as_encoded_bytes().ends_with(b":") => {
                result.push(name)
            }
            Component::CurDir => {}
            Component::ParentDir if result.pop() => {}
            _ => return None,
        }
    }
    Some(result)
}

/// Source code as compilers take it. Editors on Windows may add a byte-order mark, or save UTF-16.
pub fn without_mark(bytes: &[u8]) -> Vec<u8> {
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut code = Vec::new();
    decoder.read_to_end(&mut code).expect("reading from memory cannot fail");
    code
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&without_mark(bytes)).into_owned()
}
