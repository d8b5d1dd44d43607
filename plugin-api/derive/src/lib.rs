//! The derive macros of the Beatwright plugin SDK.

mod choice;
mod component;
mod names;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Declares a component from an ordinary struct. Its doc comments become the Inspector's tooltips.
///
/// On the struct, `#[component(...)]` takes `name = "..."`, `stage = React`, `actions = SomeChoice`, and `always` to
/// step while hidden or paused too. Each field has one role:
///
/// | Role | Is | Takes |
/// | --- | --- | --- |
/// | `#[setting]` | set by the designer, and stored in the scene | `default`, `name`, `min`, `max`, `unit`, `kind`, `group` |
/// | `#[output]` | readable by the rest of the game, and rewound | `default`, `name`, `unit` |
/// | `#[state]` | private, and rewound; any serde type | `default` |
/// | `#[cache]` | rebuilt in `prepare`; any type | `default` |
#[proc_macro_derive(Component, attributes(component, setting, output, state, cache))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    component::derive(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes an enum without fields into a setting's options or a component's actions. `OpenPanel` is shown as `Open Panel`.
#[proc_macro_derive(Choice)]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    choice::derive(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}
