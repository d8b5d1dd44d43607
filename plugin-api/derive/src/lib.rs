//! The derive macros of the Beatwright plugin SDK.

mod choice;
mod component;
mod field;
mod names;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Declares a component from an ordinary struct. Its doc comments become the Inspector's tooltips.
///
/// On the struct, `#[component(...)]` takes `name = "..."`, `stage = React`, `actions = SomeChoice`, `always` to step
/// while hidden or paused too, `declares` to add to its declaration at run time, `formerly = "old_key"`, and `version = 1`
/// for its first migration. Each field has one role:
///
/// | Role | Is | Takes |
/// | --- | --- | --- |
/// | `#[setting]` | set by the designer, and stored in the scene | `default`, `name`, `min`, `max`, `unit`, `kind`, `extension`, `group`, `formerly` |
/// | `#[output]` | readable by the rest of the game, and rewound | `default`, `name`, `unit`, `formerly` |
/// | `#[state]` | private, and rewound; any serde type | `default`, `formerly` |
/// | `#[cache]` | rebuilt in `prepare`; any type | `default` |
/// | `#[part]` | another declaration, whose settings, outputs, state and `always` become this one's; its methods are yours to call | `default`, `formerly` |
#[proc_macro_derive(Component, attributes(component, setting, output, state, cache, part))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    component::derive(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes an enum without fields into a setting's options or a component's actions. `OpenPanel` is shown as `Open Panel`.
/// An option that has been renamed takes `#[choice(formerly = "Old Name")]`.
#[proc_macro_derive(Choice, attributes(choice))]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    choice::derive(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}
