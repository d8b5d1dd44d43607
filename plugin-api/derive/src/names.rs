//! What people and files call a Rust item.

use heck::{ToSnakeCase, ToTitleCase};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, ExprLit, Ident, Lit};

/// Its name in files: `perfect_window`.
pub fn key(ident: &Ident) -> String {
    ident.unraw().to_string().to_snake_case()
}

/// Its name for people: `Perfect Window`.
pub fn title(ident: &Ident) -> String {
    ident.unraw().to_string().to_title_case()
}

/// Its doc comment, on one line.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines =
        attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(|attribute| match &attribute
            .meta
            .require_name_value()
            .ok()?
            .value
        {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
