//! The real binary, run in scratch folders.

#[cfg(target_os = "linux")]
mod animate;
mod check;
mod convert;
mod corpus;
#[cfg(unix)]
mod docs;
mod generate;
mod rank;
mod scratch;
mod show;
mod solve;
mod validate;
