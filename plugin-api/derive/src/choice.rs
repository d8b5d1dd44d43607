//! `#[derive(Choice)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result};

use crate::names;

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let variants = match &input.data {
        Data::Enum(data) if data.variants.iter().all(|variant| variant.fields.is_empty()) => &data.variants,
        _ => return Err(Error::new_spanned(&input.ident, "a choice is an enum whose variants have no fields")),
    };
    let choice = &input.ident;
    let idents: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let titles = idents.iter().map(|ident| names::title(ident));
    let docs = variants.iter().map(|variant| names::doc(&variant.attrs));
    Ok(quote! {
        impl ::beatwright_plugin::Choice for #choice {
            const ALL: &'static [Self] = &[#(Self::#idents),*];

            fn name(self) -> &'static str {
                match self { #(Self::#idents => #titles),* }
            }

            fn doc(self) -> &'static str {
                match self { #(Self::#idents => #docs),* }
            }
        }
    })
}
