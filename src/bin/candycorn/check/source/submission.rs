//! The files of one submission, and which of them is the program.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::files::{self, Files, Unfit};
use super::language::{Language, is_header};
use super::{code, java};
use crate::output::ending;

/// Finding the program compares each source file with every other, so their bytes have a limit.
const MOST_CODE: usize = 4 << 20;

#[derive(Clone)]
pub struct Submission {
    pub files: Files,
    pub main: PathBuf,
    /// `None` for a script or a compiled program.
    pub language: Option<Language>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it is named as a test is: `tests/a.py`, `test_maze.c` or `MazeTest.java`.
fn is_test(path: &Path) -> bool {
    let path = path.to_string_lossy();
    path.contains("Test")
        || path.split(|c: char| !c.is_alphabetic()).any(|it| it.starts_with("test"))
}

/// Whether this system can start the file. A zip does not always keep the right to execute.
fn is_program(path: &Path, bytes: &[u8]) -> bool {
    let beginnings: &[&[u8]] = match std::env::consts::OS {
        "windows" => &[b"MZ"],
        "macos" => &[b"#!", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"],
        _ => &[b"#!", b"\x7FELF"],
    };
    beginnings.iter().any(|it| bytes.starts_with(it))
        && !["o", "so", "dll", "class"].contains(&&*ending(path))
}

/// A script may be Python whatever its name is.
fn language_of(path: &Path, bytes: &[u8]) -> Option<Language> {
    let is_python = || {
        let line = bytes.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
        String::from_utf8_lossy(line).contains("python").then_some(Language::Python)
    };
    Language::of(path).or_else(is_python)
}

impl Submission {
    /// A file, a folder or a zip, and nothing that lies beside it.
    pub fn read(path: &Path) -> Result<Self> {
        let mut files = if path.is_dir() { files::of_folder(path)? } else { files::of_file(path)? };
        let zips: Vec<_> = files.iter().filter(|(name, _)| ending(name) == "zip").collect();
        if let [(_, zip)] = zips[..]
            && files.keys().all(|name| Language::of(name).is_none())
        {
            files = files::of_zip(zip)?;
        }
        // A zip often holds one folder, which holds everything else.
        while let Some(top) =
            files.keys().next().and_then(|name| name.iter().next()).map(PathBuf::from)
            && files.keys().all(|name| name.starts_with(&top) && *name != top)
        {
            files = files
                .into_iter()
                .map(|(name, bytes)| (name.iter().skip(1).collect(), bytes))
                .collect();
        }
        let is_code = |name: &Path| Language::of(name).is_some() || is_header(name);
        let code: usize = files.iter().filter(|it| is_code(it.0)).map(|it| it.1.len()).sum();
        ensure!(code <= MOST_CODE, Unfit(format!("it holds over {} MiB of code", MOST_CODE >> 20)));
        let main = find_main(&files)?;
        Ok(Self::new(files, main))
    }

    /// A source file, with what it includes or imports from beside it.
    pub fn around(path: &Path, language: Language) -> Result<Self> {
        Ok(Self::new(
            files::of_source(path, language)?,
            path.file_name().unwrap_or_default().into(),
        ))
    }

    pub fn empty(language: Language) -> Self {
        let (name, text) = language.empty_program();
        Self::new(Files::from([(name.into(), text.into())]), name.into())
    }

    fn new(files: Files, main: PathBuf) -> Self {
        let Some(language) = language_of(&main, &files[&main]) else {
            return Self { files, main, language: None };
        };
        let is_alone = files.keys().filter(|name| language.can_use(name)).count() <= 1;
        let mut submission =
            Self { files: Files::new(), main: main.clone(), language: Some(language) };
        for (mut name, mut bytes) in files {
            let is_main = name == main;
            if is_main || language.can_use(&name) {
                bytes = files::without_mark(&bytes);
                match language {
                    // A lone queue.py would import itself in place of the standard module.
                    Language::Python if is_alone => name.set_file_name("solution.py"),
                    Language::Java => {
                        let public = java::names(&files::text(&bytes))
                            .public_class
                            .filter(|it| it.len() < 200);
                        let class = public.or(is_alone.then(|| "Main".to_owned()));
                        name.set_file_name(class.unwrap_or_else(|| stem(&name)) + ".java");
                    }
                    _ => {}
                }
            } else if ending(&name) == "class" || is_program(&name, &bytes) {
                // What was built earlier must not stand in for the source, or for a header.
                continue;
            }
            if is_main {
                submission.main.clone_from(&name);
                submission.files.insert(name, bytes);
            } else {
                submission.files.entry(name).or_insert(bytes);
            }
        }
        submission
    }

    pub fn text(&self, name: &Path) -> String {
        self.files.get(name).map(|bytes| files::text(bytes)).unwrap_or_default()
    }

    /// The source files and headers, with `main` first.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        let is_other = |name: &&PathBuf| {
            **name != self.main && self.language.is_some_and(|it| it.can_use(name))
        };
        std::iter::once(&self.main).chain(self.files.keys().filter(is_other)).map(PathBuf::as_path)
    }

    /// The other files to compile, if `main` turns out to need more than itself.
    pub fn companions(&self, language: Language) -> Vec<&Path> {
        let imports: Vec<_> =
            self.sources().map(|it| code::imports(&self.text(it), language)).collect();
        let is_separate = |name: &Path| {
            let file_name = name.file_name().unwrap_or_default().to_string_lossy();
            !is_header(name)
                && !code::has_main(&self.text(name), language)
                && !imports.iter().any(|it| code::mentions(it, &file_name))
        };
        let is_wanted = |name: &&Path| match language {
            Language::C | Language::Cpp => is_separate(name),
            Language::Java => !is_test(name) && stem(name) != "module-info",
            // These find their own modules.
            Language::Rust | Language::Python => false,
        };
        self.sources().skip(1).filter(is_wanted).collect()
    }
}

fn find_main(files: &Files) -> Result<PathBuf> {
    struct Source<'a> {
        name: &'a Path,
        has_main: bool,
        reads_input: bool,
        imports: String,
    }
    let sources = files.iter().filter_map(|(name, bytes)| {
        let (language, text) = (Language::of(name)?, files::text(bytes));
        let (has_main, reads_input) =
            (code::has_main(&text, language), code::reads_input(&text, language));
        Some(Source { name, has_main, reads_input, imports: code::imports(&text, language) })
    });
    let sources: Vec<Source<'_>> = sources.collect();
    let uses = |a: &Source<'_>, b: &Source<'_>| {
        a.name != b.name && code::mentions(&a.imports, &stem(b.name))
    };
    // Each test narrows the choice, unless no file passes it.
    let tests: [&dyn Fn(&Source<'_>) -> bool; 5] = [
        &|it| it.has_main,
        &|it| !is_test(it.name),
        &|it| it.reads_input || sources.iter().any(|other| other.reads_input && uses(it, other)),
        &|it| {
            !sources.iter().any(|other| other.has_main && !is_test(other.name) && uses(other, it))
        },
        &|it| ["main", "__main__", "solution"].contains(&&*stem(it.name).to_lowercase()),
    ];
    let mut chosen: Vec<&Source<'_>> = sources.iter().collect();
    for test in tests {
        if chosen.iter().any(|it| test(it)) {
            chosen.retain(|it| test(it));
        }
    }
    let mut names: Vec<&Path> = chosen.iter().map(|it| it.name).collect();
    if names.is_empty() {
        names
            .extend(files.iter().filter(|(name, bytes)| is_program(name, bytes)).map(|it| &**it.0));
    }
    match names[..] {
        [only] => Ok(only.to_owned()),
        [] => {
            bail!(Unfit("it is no program, nor source code in C, C++, Java, Rust or Python".into()))
        }
        [first, second, ..] => bail!(Unfit(format!(
            "it has {} programs, such as {} and {}; keep one, or name it main",
            names.len(),
            first.display(),
            second.display()
        ))),
    }
}
