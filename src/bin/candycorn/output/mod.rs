//! Where results go: a `destination`, and the forms that they take on the way.

mod destination;
mod drawing;
mod maze_file;
pub mod printing;
pub mod records;
mod replace;
pub mod screen;
mod series;
pub mod table;

pub use destination::{Output, check_apart, ending, file};
pub use drawing::{Drawing, commit_book};
pub use maze_file::MazeFile;
pub use series::Series;
