//! The real binary, run in scratch folders.

#[cfg(target_os = "linux")]
mod animate;
mod causes;
mod check;
#[cfg(target_os = "linux")]
mod completions;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confinement;
mod convert;
mod corpus;
mod design;
#[cfg(unix)]
mod docs;
mod export;
#[cfg(unix)]
mod files;
mod generate;
#[cfg(target_os = "linux")]
mod memory;
mod print;
mod programs;
mod puzzles;
mod rank;
mod released;
mod route;
mod scratch;
mod show;
mod solve;
mod sources;
#[cfg(target_os = "linux")]
mod terminal;
mod tilings;
mod usage;
mod validate;
