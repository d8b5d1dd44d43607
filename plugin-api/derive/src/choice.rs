//! `#[derive(Choice)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result, Variant};

use crate::names;

fn former_names(variant: &Variant) -> Result<Vec<String>> {
    let mut formerly = Vec::new();
    for attribute in variant.attrs.iter().filter(|attribute| attribute.path().is_ident("choice")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("formerly") {
                return Err(meta.error("an option takes only formerly"));
            }
            formerly.extend(names::former_names(&meta.value()?.parse()?)?);
            Ok(())
        })?;
    }
    Ok(formerly)
}

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let variants = match &input.data {
        Data::Enum(data) if data.variants.iter().all(|variant| variant.fields.is_empty()) => &data.variants,
        _ => return Err(Error::new_spanned(&input.ident, "a choice is an enum whose variants have no fields")),
    };
    let choice = &input.ident;
    let idents: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let titles = idents.iter().map(|ident| names::title(ident));
    let docs = variants.iter().map(|variant| names::doc(&variant.attrs));
    let formerly = variants.iter().map(former_names).collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        impl ::beatwright_plugin::Choice for #choice {
            const ALL: &'static [Self] = &[#(Self::#idents),*];

            fn name(self) -> &'static str {
                match self { #(Self::#idents => #titles),* }
            }

            fn doc(self) -> &'static str {
                match self { #(Self::#idents => #docs),* }
            }

            fn formerly(self) -> &'static [&'static str] {
                match self { #(Self::#idents => &[#(#formerly),*]),* }
            }
        }
    })
}
