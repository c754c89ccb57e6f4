//! What the library asks of the machine: memory and threads. Both may be refused.

pub(crate) mod memory;
pub mod threads;
