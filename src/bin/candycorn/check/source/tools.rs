//! Finding the user's compilers and interpreters, wherever they are installed.
//!
//! What is on the path is often a version manager's script, such as pyenv's or rustup's. That could
//! not work confined, and takes ten times as long as a solution does. So it is run once, with the
//! user's environment and none of the submission, to say where the real tool is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::language::Language;
use crate::check::process::{Folder, Runner, Workplace};

/// Prints the interpreter, two installations, and where `pip install --user` puts packages.
const ASK_PYTHON: &str = "import sys, site
print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\\n')";

#[derive(Clone)]
pub struct Tool {
    /// What the user calls it.
    pub name: String,
    pub path: PathBuf,
    variables: Vec<(&'static str, OsString)>,
    readable: Vec<PathBuf>,
}

/// The first of `names` that is on the path.
fn find(names: &[&str]) -> Result<(String, PathBuf)> {
    let found = names.iter().find_map(|&name| Some((name.to_owned(), which::which(name).ok()?)));
    found.with_context(|| format!("{} is not on the path; install it", names[0]))
}

/// What a tool prints. It runs in an empty folder, where it can pick up nobody's files.
fn ask(tool: &Path, arguments: &[&str], runner: &Runner) -> Result<[String; 2]> {
    let (folder, mut command) = (runner.folder(std::iter::empty())?, Command::new(tool));
    command.args(arguments).current_dir(folder.path()).env("PYTHONUTF8", "1").stdin(Stdio::null());
    let answer = command.output().with_context(|| format!("cannot start {}", tool.display()))?;
    let [output, errors] =
        [answer.stdout, answer.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    ensure!(answer.status.success(), "{} does not work: {}", tool.display(), errors.trim());
    Ok([output, errors])
}

impl Tool {
    pub fn of(language: Language, runner: &Runner) -> Result<Self> {
        let (name, found) = find(language.tools())?;
        let inside = |home: &Path| {
            home.join("bin").join(&name).with_extension(std::env::consts::EXE_EXTENSION)
        };
        let puzzle = || format!("{} does not say where it is installed", found.display());
        Ok(match language {
            Language::C | Language::Cpp => Self::new(&name, vec![found], &[], runner),
            Language::Java => {
                let [_, settings] =
                    ask(&found, &["-J-XshowSettings:properties", "-version"], runner)?;
                let home = settings.lines().find_map(|it| it.trim().strip_prefix("java.home = "));
                // Java 8 names the runtime, which is a folder inside the kit.
                let homes: Vec<PathBuf> = Path::new(home.with_context(puzzle)?)
                    .ancestors()
                    .take(2)
                    .map(PathBuf::from)
                    .collect();
                let kit = homes.iter().position(|it| inside(it).is_file()).with_context(puzzle)?;
                Self::new(&name, vec![inside(&homes[kit])], &homes[..kit], runner)
            }
            Language::Rust => {
                let [root, _] = ask(&found, &["--print", "sysroot"], runner)?;
                let compiler = Some(inside(root.trim().as_ref())).filter(|it| it.is_file());
                let programs =
                    [compiler.unwrap_or(found)].into_iter().chain(which::which("cc").ok());
                Self::new(&name, programs.collect(), &[root.trim().into()], runner)
            }
            Language::Python => {
                let [answer, _] = ask(&found, &["-c", ASK_PYTHON], runner)?;
                let lines: Vec<PathBuf> = answer.lines().map(PathBuf::from).collect();
                let [.., real, prefix, base, packages] = &lines[..] else {
                    anyhow::bail!(puzzle())
                };
                let mut tool =
                    Self::new(&name, vec![real.clone()], &[prefix.clone(), base.clone()], runner);
                // A virtual environment leaves the user's packages out.
                let packages = Some(packages).filter(|it| it.is_dir() && prefix == base);
                tool.readable.extend(packages.cloned());
                // With the folder on the path, a main file below it can import by full names.
                let modules = [Path::new(".")].into_iter().chain(packages.map(PathBuf::as_path));
                tool.variables.push(("PYTHONPATH", std::env::join_paths(modules)?));
                tool
            }
        })
    }

    /// What a script or a compiled program needs. A script's interpreter is looked for on the path,
    /// so that the script cannot choose what is opened to it.
    pub fn for_program(interpreter: Option<&str>, runner: &Runner) -> Result<Self> {
        let found = interpreter.map(|name| find(&[name])).transpose()?;
        Ok(Self::new(
            interpreter.unwrap_or_default(),
            found.into_iter().map(|it| it.1).collect(),
            &[],
            runner,
        ))
    }

    /// The first of `programs` is the tool, and it may start the others.
    fn new(name: &str, programs: Vec<PathBuf>, installations: &[PathBuf], runner: &Runner) -> Self {
        let real = programs.iter().filter_map(|it| it.canonicalize().ok());
        let homes = real.filter_map(|it| Some(it.parent()?.parent()?.to_owned()));
        let homes: Vec<PathBuf> = homes.chain(installations.iter().cloned()).collect();
        let mut readable = runner.readable(&homes);
        readable.extend(programs.iter().cloned());
        let folders = programs.iter().filter_map(|it| it.parent());
        let folders = folders.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
        let variables = vec![("PATH", std::env::join_paths(folders).unwrap_or_default())];
        Self {
            name: name.to_owned(),
            path: programs.into_iter().next().unwrap_or_default(),
            variables,
            readable,
        }
    }

    pub fn workplace<'a>(&'a self, folder: &'a Folder) -> Workplace<'a> {
        Workplace { folder, variables: &self.variables, readable: &self.readable }
    }

    /// With a variable added to the environment of its programs.
    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }
}
