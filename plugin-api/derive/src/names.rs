//! What people and files call a Rust item.

use heck::{ToSnakeCase, ToTitleCase};
use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, Result};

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

/// What `formerly` is given: a text in quotes, or a list of those.
pub fn former_names(value: &Expr) -> Result<Vec<String>> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) => Ok(vec![name.value()]),
        Expr::Array(list) => Ok(list.elems.iter().map(former_names).collect::<Result<Vec<_>>>()?.concat()),
        _ => Err(Error::new_spanned(value, "write formerly = \"old_name\", or formerly = [\"older\", \"old\"]")),
    }
}

/// Those as files have them, however they are spelled. One with a dot is a component's whole key already.
pub fn former_keys(value: &Expr) -> Result<Vec<String>> {
    let key = |name: String| if name.contains('.') { name } else { name.to_snake_case() };
    Ok(former_names(value)?.into_iter().map(key).collect())
}
