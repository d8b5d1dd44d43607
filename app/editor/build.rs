//! The templates are embedded, so the crate is built again when one changes.

fn main() {
    println!("cargo::rerun-if-changed=../../projects");
}
