# A Rust that has the WebAssembly target, for a machine whose own lacks it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
