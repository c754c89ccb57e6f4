//! Building a submission in a private folder, and telling its faults from the machine's.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::java;
use super::language::{Language, is_header};
use super::submission::Submission;
use super::tools::Tool;
use crate::check::excerpt;
use crate::check::process::{Exceeded, Folder, Launch, Limits, Run, Runner, cannot_write};
use crate::values::quoted;

const COMPILING: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, files: 256 << 20 };
/// A failure is not held against a program unless the temporary folder has this much room.
const ROOM: u64 = 16 << 20;
/// A name with an ending, which no folder of a submission is likely to have.
const EXECUTABLE: &str = if cfg!(windows) { "a.exe" } else { "a.out" };
const SANITIZERS: &str =
    "-g -fsanitize=address,undefined -fno-sanitize-recover=bounds -D_GLIBCXX_ASSERTIONS";

/// A submission that is ready to run.
pub struct Program {
    pub submission: Submission,
    pub folder: Folder,
    tool: Tool,
    command: Vec<OsString>,
    /// How it was built and is run, if it is source code.
    pub commands: Option<String>,
    attempt: Attempt,
}

impl Program {
    pub fn launch(&self) -> Launch<'_> {
        Launch { command: &self.command, workplace: Some(self.tool.workplace(&self.folder)) }
    }
}

pub enum Built {
    Program(Box<Program>),
    CompileError { commands: String, errors: Vec<u8> },
}

/// One way to compile a submission.
#[derive(Clone, Copy, Default)]
struct Attempt {
    standard: &'static str,
    has_companions: bool,
}

/// An error as text, so that it can be kept and given to each submission that meets it.
type Shared<T> = OnceLock<Result<T, String>>;

fn shared<T>(cell: &Shared<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(|| make().map_err(|error| format!("{error:#}")))
        .as_ref()
        .map_err(|it| anyhow!("{it}"))
}

pub struct Builder<'a> {
    runner: &'a Runner,
    /// The limits that programs will be run with.
    limits: Limits,
    /// For each language, its tool, and whether an empty program works.
    languages: [(Shared<Tool>, Shared<()>); 5],
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

/// A file's name in a form that no tool takes for an option.
fn argument(name: &Path) -> OsString {
    let is_plain = name.to_string_lossy().starts_with(char::is_alphanumeric);
    if is_plain { name.into() } else { Path::new(".").join(name).into() }
}

fn shell_line(name: &str, arguments: &[OsString]) -> String {
    let shown = |word: &OsString| match word.to_str() {
        // A shell needs no quotes round an option such as -std=gnu++17.
        Some(option) if option.starts_with('-') => option.to_owned(),
        _ => quoted(word),
    };
    arguments.iter().fold(name.to_owned(), |line, word| line + " " + &shown(word))
}

/// The compiler's arguments. `options` are for C and C++.
fn compiling(
    submission: &Submission,
    language: Language,
    attempt: Attempt,
    options: &str,
) -> Vec<OsString> {
    let standard = attempt.standard;
    let mut arguments = words(&match language {
        // POJ defines ONLINE_JUDGE, and many solutions read a file unless it is.
        Language::C | Language::Cpp => {
            format!("{options} {standard} -w -DONLINE_JUDGE -o {EXECUTABLE}")
        }
        Language::Java => format!(
            "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 {standard} -proc:none -nowarn -d ."
        ),
        Language::Rust => {
            format!("{standard} -O -A warnings --crate-name solution -o {EXECUTABLE}")
        }
        Language::Python => "-I -m py_compile".to_owned(),
    });
    // Unlike -I, these never put a submission's file in the place of a standard header. GCC ignores
    // -iquote for a folder that has both.
    let texts: String = submission.sources().map(|it| submission.text(it)).collect();
    let search = |header: &Path| {
        let is_in_brackets =
            texts.contains(&format!("<{}>", header.file_name().unwrap_or_default().display()));
        [
            if is_in_brackets { "-idirafter" } else { "-iquote" }.into(),
            argument(&header.with_file_name("")),
        ]
    };
    let searches: BTreeSet<_> =
        submission.sources().filter(|it| is_header(it)).map(search).collect();
    arguments.extend(searches.into_iter().flatten());
    arguments.push(argument(&submission.main));
    if attempt.has_companions {
        arguments.extend(submission.companions(language).into_iter().map(argument));
    }
    arguments.extend(language.is_c_or_cpp().then(|| "-lm".into()));
    arguments
}

/// The attempt with the fewest errors is likeliest to be in the standard that was meant. One that
/// names no source file was refused by a compiler that lacks that standard.
fn badness(run: &Run, submission: &Submission) -> (bool, usize) {
    let errors = String::from_utf8_lossy(&run.errors);
    let names_source = submission.sources().any(|it| errors.contains(&*it.to_string_lossy()));
    (!names_source, errors.matches("error").count())
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, limits: Limits) -> Self {
        Self { runner, limits, languages: Default::default() }
    }

    /// `arguments` are passed to the program.
    pub fn build(&self, submission: Submission, arguments: &[OsString]) -> Result<Built> {
        let language = submission.language;
        let mut built = match language {
            Some(language) => self.compile(submission, language)?,
            None => Built::Program(Box::new(self.unpack(submission)?)),
        };
        match &mut built {
            Built::Program(program) => program.command.extend_from_slice(arguments),
            Built::CompileError { .. } => self.check_machine(language)?,
        }
        Ok(built)
    }

    /// Fails if this machine would fail a right program too.
    pub fn check_machine(&self, language: Option<Language>) -> Result<()> {
        self.runner.check_room(ROOM)?;
        let Some(language) = language else { return Ok(()) };
        let try_empty_program = || {
            let name = &self.tool(language)?.name;
            let why = match self.compile(Submission::empty(language), language)? {
                Built::CompileError { errors, .. } => excerpt::beginning(&errors),
                Built::Program(program) => {
                    let run = self.runner.run(
                        program.launch(),
                        "",
                        Limits { time: COMPILING.time, ..self.limits },
                    )?;
                    match run.end {
                        _ if run.has_succeeded() => return Ok(()),
                        Err(Exceeded::Memory) => "it needs a higher --memory-limit".to_owned(),
                        _ => excerpt::beginning(&[run.errors, run.output].concat()),
                    }
                }
            };
            bail!("even an empty program fails with this {name}: {}", why.replace('\n', " "))
        };
        shared(&self.languages[language as usize].1, try_empty_program).copied()
    }

    fn tool(&self, language: Language) -> Result<&Tool> {
        shared(&self.languages[language as usize].0, || Tool::of(language, self.runner))
    }

    fn copy(&self, submission: &Submission) -> Result<Folder> {
        self.runner.folder(submission.files.iter().map(|(name, bytes)| (&**name, &**bytes)))
    }

    fn run_tool(&self, tool: &Tool, folder: &Folder, arguments: &[OsString]) -> Result<Run> {
        let command = [&[tool.path.clone().into()], arguments].concat();
        self.runner.run(
            Launch { command: &command, workplace: Some(tool.workplace(folder)) },
            "",
            COMPILING,
        )
    }

    /// Tries each standard in turn.
    fn compile(&self, submission: Submission, language: Language) -> Result<Built> {
        let (tool, mut folder) = (self.tool(language)?, self.copy(&submission)?);
        let (mut failures, mut has_companions) = (Vec::new(), false);
        let mut standards = language.standards();
        while let [standard, later @ ..] = standards {
            let attempt = Attempt { standard, has_companions };
            let arguments = compiling(&submission, language, attempt, "-O2");
            let run = self.run_tool(tool, &folder, &arguments)?;
            let line = shell_line(&tool.name, &arguments);
            if run.has_succeeded() {
                folder.keep();
                let (command, commands) = self.running(&submission, tool, &folder, line)?;
                let (tool, commands) = (tool.clone(), Some(commands));
                return Ok(Built::Program(Box::new(Program {
                    submission,
                    folder,
                    tool,
                    command,
                    commands,
                    attempt,
                })));
            }
            // There may be room again by the time that `check_machine` looks.
            let is_real =
                |text: &&str| submission.sources().all(|it| !submission.text(it).contains(text));
            let full = ["No space left on device", "Disk quota exceeded"];
            if let Some(why) = full.into_iter().find(|it| run.errors_mention(&[it]) && is_real(it))
            {
                bail!("{}: {why}", cannot_write());
            }
            // The main file is tried alone first, so that a stray file beside it does no harm.
            let needs_more =
                language == Language::Java || run.errors_mention(&["undefined", "Undefined"]);
            if needs_more && !has_companions && !submission.companions(language).is_empty() {
                has_companions = true;
                continue;
            }
            standards = if run.end.is_ok() { later } else { &[] };
            failures.push((line, run));
        }
        let least_bad = failures.into_iter().min_by_key(|(_, run)| badness(run, &submission));
        let (commands, run) = least_bad.context("no standard was tried")?;
        let stopped = match run.end {
            Err(Exceeded::Time) => "error: the compiler did not finish in time\n",
            Err(Exceeded::Memory) => "error: the compiler used too much memory\n",
            Err(_) => "error: the compiler wrote too much\n",
            Ok(_) => "",
        };
        Ok(Built::CompileError {
            commands,
            errors: [stopped.into(), run.errors, run.output].concat(),
        })
    }

    /// The command that runs what `compiling` built, and the commands to show to the user.
    fn running(
        &self,
        submission: &Submission,
        tool: &Tool,
        folder: &Folder,
        compiling: String,
    ) -> Result<(Vec<OsString>, String)> {
        match submission.language {
            Some(Language::Java) => {
                // With a smaller heap, Java collects its garbage before the whole limit is reached.
                let limit = self.limits.memory >> 20;
                let heap = limit.saturating_sub(96).max(limit / 2).max(8);
                let mut arguments =
                    words(&format!("-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx{heap}m -cp ."));
                let class = java::names(&submission.text(&submission.main)).main_class;
                arguments.push(class.map_or_else(
                    || submission.main.file_stem().unwrap_or_default().into(),
                    Into::into,
                ));
                let shown = format!("{compiling} && {}", shell_line("java", &arguments));
                Ok(([vec![tool.path.with_file_name("java").into()], arguments].concat(), shown))
            }
            Some(Language::Python) => {
                let main = argument(&submission.main);
                Ok((vec![tool.path.clone().into(), main.clone()], shell_line(&tool.name, &[main])))
            }
            _ => Ok((vec![executable(folder, EXECUTABLE.as_ref())?.into()], compiling)),
        }
    }

    /// A script, or a program that is compiled already.
    fn unpack(&self, submission: Submission) -> Result<Program> {
        let (folder, text) = (self.copy(&submission)?, submission.text(&submission.main));
        let first_line =
            text.strip_prefix("#!").and_then(|it| it.lines().next()).unwrap_or_default();
        let mut words =
            first_line.split_whitespace().skip_while(|it| it.ends_with("/env") || *it == "-S");
        let interpreter = words.next().and_then(|path| path.rsplit('/').next());
        let tool = Tool::for_program(interpreter, self.runner)?;
        let mut command = Vec::from_iter(interpreter.map(|_| tool.path.clone().into()));
        command.extend(
            words.map(OsString::from).chain([executable(&folder, &submission.main)?.into()]),
        );
        Ok(Program {
            submission,
            folder,
            tool,
            command,
            commands: None,
            attempt: Attempt::default(),
        })
    }

    /// The same program under the address and undefined-behaviour sanitizers, if it can have them.
    pub fn sanitized(&self, program: &Program) -> Result<Option<Program>> {
        let Some(language) = program.submission.language.filter(|it| it.is_c_or_cpp()) else {
            return Ok(None);
        };
        let (submission, attempt) = (program.submission.clone(), program.attempt);
        let (mut folder, arguments) =
            (self.copy(&submission)?, compiling(&submission, language, attempt, SANITIZERS));
        if !self.run_tool(&program.tool, &folder, &arguments)?.has_succeeded() {
            return Ok(None);
        }
        folder.keep();
        let mut command = program.command.clone();
        command[0] = executable(&folder, EXECUTABLE.as_ref())?.into();
        let tool = program.tool.clone().with("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        Ok(Some(Program { submission, folder, tool, command, commands: None, attempt }))
    }
}

/// Gives a file the right to execute, which a confined linker cannot, and returns its whole path.
fn executable(folder: &Folder, name: &Path) -> Result<PathBuf> {
    let path = folder.path().join(name);
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .with_context(|| format!("the compiler left no {}", name.display()))?;
    Ok(path)
}
