//! The real binary, run in scratch folders.

#[cfg(target_os = "linux")]
mod animate;
mod check;
#[cfg(target_os = "linux")]
mod completions;
mod convert;
mod corpus;
mod design;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod generate;
#[cfg(target_os = "linux")]
mod memory;
mod print;
mod rank;
mod released;
mod scratch;
mod show;
mod solve;
mod sources;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
mod validate;
