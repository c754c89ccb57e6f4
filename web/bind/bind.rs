//! Writes the JavaScript and the types for the module, given its file and a folder.
//!
//! This is all that the build needs of the `wasm-bindgen` command, and this way `Cargo.lock` keeps
//! the two halves at one version.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) =
        arguments.next().zip(arguments.next()).ok_or("give the module and a folder")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
