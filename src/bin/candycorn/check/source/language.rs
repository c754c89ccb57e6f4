//! The languages that `check` builds, and the facts about each.

use std::ffi::OsStr;
use std::path::Path;

use crate::output::ending;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Rust,
    Python,
}

impl Language {
    /// `None` for anything but source code, and for a header.
    pub fn of(path: &Path) -> Option<Self> {
        match &*ending(path) {
            "c" if path.extension() == Some(OsStr::new("c")) => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "rs" => Some(Self::Rust),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether a program in this language can include, import or be linked with such a file.
    pub fn can_use(self, path: &Path) -> bool {
        let other = Self::of(path);
        other == Some(self)
            || self.is_c_or_cpp() && (is_header(path) || other.is_some_and(Self::is_c_or_cpp))
    }

    /// The names of its compiler or interpreter, the preferred one first.
    pub fn tools(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            Self::Rust => &["rustc"],
            Self::Python => &["python3", "python"],
        }
    }

    /// The options to try in turn. None is left to the compiler's default, which changes with its
    /// version. The older standards take what the contest's own compilers took.
    pub fn standards(self) -> &'static [&'static str] {
        match self {
            // Since GCC 14, a missing header or type is an error without -fpermissive. The
            // last lets a header define variables, but hides them from the sanitizers.
            Self::C => &[
                "-std=gnu17",
                "-std=gnu11 -fpermissive",
                "-std=gnu2x",
                "-std=gnu89",
                "-std=gnu11 -fpermissive -fcommon",
            ],
            // C++14 removed `gets`, and each standard has taken names such as `size` and `move`.
            Self::Cpp => &[
                "-std=gnu++17",
                "-std=gnu++20",
                "-std=gnu++23",
                "-std=gnu++14",
                "-std=gnu++11",
                "-std=gnu++98",
            ],
            Self::Java => &["-encoding UTF-8", "-encoding ISO-8859-1"],
            Self::Rust => &["--edition 2021", "--edition 2024", "--edition 2015"],
            Self::Python => &[""],
        }
    }

    /// The name and text of a program that does nothing. If that fails, the machine is at fault.
    pub fn empty_program(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("empty.c", "#include <stdio.h>\nint main(void) { return 0; }"),
            Self::Cpp => ("empty.cpp", "#include <cstdio>\nint main() {}"),
            Self::Java => ("Main.java", "class Main { public static void main(String[] a) {} }"),
            Self::Rust => ("empty.rs", "fn main() {}"),
            Self::Python => ("empty.py", "import collections"),
        }
    }
}

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp"].contains(&&*ending(path))
}
