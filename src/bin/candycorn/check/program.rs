//! From what the user named to a command that can be run, by way of a compiler if it is source code.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::child::{self, Launch};
use crate::interrupt::Interrupt;
use crate::output::ending;
use crate::values::quoted;

const COMPILE_LIMIT: Duration = Duration::from_secs(120);
const EXECUTABLE: &str = if cfg!(windows) { "solution.exe" } else { "solution" };

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Rust,
    Python,
}

impl Language {
    /// `None` for anything but source code. A script that can be started as it is counts as a program.
    pub fn of(path: &Path) -> Option<Self> {
        match &*ending(path) {
            "c" if path.extension() == Some(OsStr::new("c")) => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "rs" => Some(Self::Rust),
            "py" if path.components().count() > 1 && is_script(path) => None,
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// The first of its tools that is on the path.
    fn tool(self) -> Result<&'static str> {
        let names: &[&str] = match self {
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            Self::Rust => &["rustc"],
            Self::Python => &["python3", "python"],
        };
        let path = std::env::var_os("PATH").unwrap_or_default();
        let is_there = |name: &&str| {
            std::env::split_paths(&path)
                .any(|it| it.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)).is_file())
        };
        names
            .iter()
            .copied()
            .find(is_there)
            .with_context(|| format!("{} is not on the path; install it", names[0]))
    }
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    ending(path) == "exe"
}

fn is_script(path: &Path) -> bool {
    is_executable(path) && fs::read(path).is_ok_and(|text| text.starts_with(b"#!"))
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

fn shell_line(command: &[OsString]) -> String {
    command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// A copy of a source file, in the temporary folder where it is compiled and run.
pub struct Source {
    folder: TempDir,
    /// The copy's name.
    pub name: String,
    pub text: String,
    language: Language,
    /// Where the original is, with any headers beside it.
    home: PathBuf,
}

pub struct Program {
    pub launch: Launch,
    /// How it was made and is run, if it was source code.
    pub commands: Option<String>,
    pub source: Option<Source>,
    /// The option that it needed to compile, if any.
    standard: &'static str,
}

pub enum Built {
    Program(Box<Program>),
    CompileError { commands: String, errors: Vec<u8> },
}

impl Source {
    fn copy(path: &Path, language: Language) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let text = String::from_utf8_lossy(bytes).into_owned();
        // The copy is renamed, so that no tool takes it for an option or for a standard module.
        let own = path.file_name().unwrap_or_default().to_string_lossy();
        let name = match language {
            Language::Java => format!("{}.java", java_class(&text, true)),
            Language::Python => "solution.py".to_owned(),
            _ => own.replace(|c: char| !c.is_alphanumeric() && !"._".contains(c), "_"),
        };
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join(&name), bytes)?;
        let home = std::path::absolute(path)?.with_file_name("");
        Ok(Self { folder, name, text, language, home })
    }

    /// Runs a tool on it. Returns the errors if that fails.
    fn compile(&self, command: Vec<OsString>, interrupt: &Interrupt) -> Result<Option<Vec<u8>>> {
        let launch = Launch {
            command,
            folder: Some(self.folder.path().to_owned()),
            variables: vec![("CPATH", self.home.clone().into())],
        };
        let run = child::run(&launch, "", COMPILE_LIMIT, interrupt)?;
        Ok(match run.status {
            Some(status) if status.success() => None,
            Some(_) => Some([run.errors, run.output].concat()),
            None => Some(b"The compiler did not finish.".into()),
        })
    }

    /// The interpreter that `tool` starts. With a version manager such as pyenv, `tool` is a script
    /// that takes ten times as long as a solution does, on each of hundreds of runs.
    fn python(&self, tool: &str, interrupt: &Interrupt) -> Result<OsString> {
        let asking = [tool, "-c", "import sys; print(sys.executable)"].map(OsString::from);
        let run = child::run(&self.launch(asking.into()), "", COMPILE_LIMIT, interrupt)?;
        let answer = String::from_utf8_lossy(&run.output);
        Ok(if is_executable(Path::new(answer.trim())) { answer.trim() } else { tool }.into())
    }

    /// POJ defines ONLINE_JUDGE, and many solutions read a file unless it is.
    fn c_command(&self, options: &str, output: &str) -> Result<Vec<OsString>> {
        Ok(words(&format!(
            "{} {options} -w -DONLINE_JUDGE -o {output} {} -lm",
            self.language.tool()?,
            self.name
        )))
    }

    fn launch(&self, command: Vec<OsString>) -> Launch {
        Launch { command, folder: Some(self.folder.path().to_owned()), variables: Vec::new() }
    }
}

impl Program {
    /// `given` is a program or a source file, and then its arguments.
    pub fn build(given: &[OsString], interrupt: &Interrupt) -> Result<Built> {
        let path = Path::new(&given[0]);
        if path.is_dir() && (path.components().count() > 1 || given.len() == 1) {
            bail!(
                "{} is a folder; to mark every submission in it, give --class {}",
                path.display(),
                quoted(&given[0])
            );
        }
        let is_a_line = !path.exists() && given[0].to_string_lossy().contains(' ');
        let Some(language) = Language::of(path).filter(|_| !is_a_line) else {
            let launch = Launch { command: given.to_vec(), folder: None, variables: Vec::new() };
            return Ok(Built::Program(Box::new(Self {
                launch,
                commands: None,
                source: None,
                standard: "",
            })));
        };
        let (source, tool) = (Source::copy(path, language)?, language.tool()?);
        let (name, mut standard) = (&source.name, "");
        let mut compiling = match language {
            Language::C | Language::Cpp => source.c_command("-O2", EXECUTABLE)?,
            Language::Java => words(&format!("{tool} -encoding ISO-8859-1 -nowarn -d . {name}")),
            Language::Rust => {
                words(&format!("{tool} --edition 2021 -O -A warnings --crate-name solution {name}"))
            }
            Language::Python => words(&format!("{tool} -m py_compile {name}")),
        };
        if let Some(errors) = source.compile(compiling.clone(), interrupt)? {
            // The judge's compilers are old, and take `gets` and names such as `move` and `end`.
            standard = if language == Language::C { "-std=gnu89" } else { "-std=gnu++98" };
            let commands = shell_line(&compiling);
            if !matches!(language, Language::C | Language::Cpp) {
                return Ok(Built::CompileError { commands, errors });
            }
            compiling = source.c_command(&format!("-O2 {standard}"), EXECUTABLE)?;
            if source.compile(compiling.clone(), interrupt)?.is_some() {
                return Ok(Built::CompileError { commands, errors });
            }
        }
        let (mut command, commands) = match language {
            Language::Java => {
                let running = words(&format!(
                    "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp . {}",
                    java_class(&source.text, false)
                ));
                let commands = format!("{} && {}", shell_line(&compiling), shell_line(&running));
                (running, commands)
            }
            Language::Python => {
                (vec![source.python(tool, interrupt)?, name.into()], format!("{tool} {name}"))
            }
            _ => (vec![source.folder.path().join(EXECUTABLE).into()], shell_line(&compiling)),
        };
        command.extend_from_slice(&given[1..]);
        let launch = source.launch(command);
        Ok(Built::Program(Box::new(Self {
            launch,
            commands: Some(commands),
            source: Some(source),
            standard,
        })))
    }

    /// The same program under the address and undefined-behaviour sanitizers, if it can have them.
    pub fn sanitized(&self, interrupt: &Interrupt) -> Result<Option<Launch>> {
        let Some(source) =
            self.source.as_ref().filter(|it| matches!(it.language, Language::C | Language::Cpp))
        else {
            return Ok(None);
        };
        let options = format!(
            "-g {} -fsanitize=address,undefined -fno-sanitize-recover=bounds -D_GLIBCXX_ASSERTIONS",
            self.standard
        );
        if source.compile(source.c_command(&options, "sanitized")?, interrupt)?.is_some() {
            return Ok(None);
        }
        let mut launch = self.launch.clone();
        launch.command[0] = source.folder.path().join("sanitized").into();
        launch
            .variables
            .push(("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=2048".into()));
        Ok(Some(launch))
    }
}

/// The class that a Java file must be named for, or the one to run, with its package.
fn java_class(text: &str, is_for_file: bool) -> String {
    let mut code = String::new();
    for (index, part) in text.split("/*").enumerate() {
        let part = if index == 0 { part } else { part.split_once("*/").map_or("", |it| it.1) };
        code.extend(
            part.lines().flat_map(|line| [line.split("//").next().unwrap_or_default(), " "]),
        );
    }
    let code = code.replace('{', " { ").replace('}', " } ");
    let words: Vec<&str> = code
        .split(|c: char| !c.is_alphanumeric() && !"_$.{}".contains(c))
        .filter(|it| !it.is_empty())
        .collect();
    let (mut depth, mut class, mut public, mut main, mut package) =
        (0, "Main", None, None, String::new());
    for (at, pair) in words.windows(2).enumerate() {
        match *pair {
            ["{", _] => depth += 1,
            ["}", _] => depth -= 1,
            ["package", name] if at == 0 => package = format!("{name}."),
            ["class", name] if depth == 0 => {
                class = name;
                public =
                    public.or(words[at.saturating_sub(2)..at].contains(&"public").then_some(name));
            }
            ["void", "main"] => main = main.or(Some(class)),
            _ => {}
        }
    }
    let main = main.unwrap_or(class);
    if is_for_file { public.unwrap_or(main).to_owned() } else { package + main }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_java_file_is_named_for_its_public_class_and_run_by_its_main() {
        let text = "package a.b; /* class Old {} */ class Run { class In {} static void main() {} } // class X\n public final class Maze {}";
        assert_eq!([java_class(text, true), java_class(text, false)], ["Maze", "a.b.Run"]);
    }
}
