//! The private module `candycorn._native`. The typed package over it checks shapes and types, and
//! allocates every array that is written to here.

mod answers;
mod arrays;
mod batch;
mod design;
mod fault;
mod making;
mod maze;
mod reading;
mod routing;
mod values;
mod work;

#[pyo3::pymodule]
mod _native {
    use candycorn::Choice;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Block;
    #[pymodule_export]
    use crate::making::{Generator, tiled_mazes};
    #[pymodule_export]
    use crate::maze::Maze;
    #[pymodule_export]
    use crate::reading::Reader;
    #[pymodule_export]
    use crate::routing::{cost_fields, route, route_costs};
    #[pymodule_export]
    use crate::values::Mask;

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    #[pyfunction]
    fn verdict_names() -> Vec<&'static str> {
        candycorn::internal::Verdict::choices().iter().map(|verdict| verdict.name()).collect()
    }

    #[pyfunction]
    fn measure_names() -> Vec<&'static str> {
        candycorn::rank::Measure::choices().iter().map(|measure| measure.name()).collect()
    }
}
