//! One field of a component, as its attribute declares it.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, ExprLit, Ident, Lit, Meta, Result, Type};

use crate::names;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Setting,
    Output,
    State,
    Cache,
    Part,
}

const ROLES: [(&str, Role); 5] = [
    ("setting", Role::Setting),
    ("output", Role::Output),
    ("state", Role::State),
    ("cache", Role::Cache),
    ("part", Role::Part),
];

pub struct Field<'a> {
    pub ident: &'a Ident,
    pub rust_type: &'a Type,
    pub role: Role,
    pub key: String,
    pub formerly: Vec<String>,
    pub default: TokenStream,
    doc: String,
    /// Statements that change `info`, its `FieldInfo`.
    details: Vec<TokenStream>,
}

impl<'a> Field<'a> {
    pub fn read(field: &'a syn::Field) -> Result<Self> {
        let ident = field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "a component's fields have names"))?;
        let mut roles = field.attrs.iter().filter_map(|attribute| {
            ROLES.iter().find(|(name, _)| attribute.path().is_ident(name)).map(|&(_, role)| (attribute, role))
        });
        let (Some((attribute, role)), None) = (roles.next(), roles.next()) else {
            let cause = "give it one role: #[setting], #[output], #[state], #[cache] or #[part]";
            return Err(Error::new_spanned(ident, cause));
        };
        let mut default = match role {
            Role::Part => quote!(sdk::Component::create()),
            _ => quote!(::core::default::Default::default()),
        };
        let (mut details, mut formerly) = (Vec::new(), Vec::new());
        if !matches!(attribute.meta, Meta::Path(_)) {
            attribute.parse_nested_meta(|meta| {
                let option = meta.path.require_ident()?;
                let value: Expr = meta.value()?.parse()?;
                match (option.to_string().as_str(), role) {
                    ("default", _) if matches!(value, Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => {
                        default = quote!(#value.into());
                    }
                    ("default", _) => default = quote!(#value),
                    ("formerly", _) if role != Role::Cache => formerly.extend(names::former_keys(&value)?),
                    ("name" | "unit", Role::Setting | Role::Output) | ("group" | "extension", Role::Setting) => {
                        details.push(quote!(info.#option = #value.into();));
                    }
                    ("min" | "max", Role::Setting) => details.push(quote!(info.#option = Some(f64::from(#value));)),
                    ("kind", Role::Setting) => details.push(quote!(info.kind = sdk::FieldKind::#value;)),
                    _ => return Err(meta.error("this role has no such option")),
                }
                Ok(())
            })?;
        }
        let (key, doc) = (names::key(ident), names::doc(&field.attrs));
        Ok(Self { ident, rust_type: &field.ty, role, key, formerly, default, doc, details })
    }

    /// An expression for its `FieldInfo`, with its value in `self` as the default.
    pub fn info(&self) -> TokenStream {
        let Self { ident, key, formerly, doc, details, .. } = self;
        let title = names::title(ident);
        quote!({
            let mut info = sdk::FieldInfo {
                key: #key.into(),
                name: #title.into(),
                doc: #doc.into(),
                formerly: vec![#(#formerly.into()),*],
                ..sdk::Field::describe(&self.#ident)
            };
            #(#details)*
            info
        })
    }
}
