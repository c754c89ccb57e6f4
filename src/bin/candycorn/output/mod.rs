//! Where results go: a `destination`, and the forms that they take on the way.

mod destination;
mod maze_file;
pub mod records;
pub mod screen;

pub use destination::{Output, ending, file};
pub use maze_file::MazeFile;
