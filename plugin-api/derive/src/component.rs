//! `#[derive(Component)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Expr, ExprLit, Ident, Lit, LitStr, Meta, Result, Type};

use crate::names;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Setting,
    Output,
    State,
    Cache,
}

const ROLES: [(&str, Role); 4] =
    [("setting", Role::Setting), ("output", Role::Output), ("state", Role::State), ("cache", Role::Cache)];

struct Field<'a> {
    ident: &'a Ident,
    role: Role,
    default: TokenStream,
    /// An expression for its `FieldInfo`, given `defaults`.
    info: TokenStream,
}

fn read_field(field: &syn::Field) -> Result<Field<'_>> {
    let ident = field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "a component's fields have names"))?;
    let mut roles = field.attrs.iter().filter_map(|attribute| {
        ROLES.iter().find(|(name, _)| attribute.path().is_ident(name)).map(|&(_, role)| (attribute, role))
    });
    let (Some((attribute, role)), None) = (roles.next(), roles.next()) else {
        return Err(Error::new_spanned(ident, "give it one role: #[setting], #[output], #[state] or #[cache]"));
    };
    let mut default = quote!(::core::default::Default::default());
    let mut details = Vec::new();
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|meta| {
            let option = meta.path.require_ident()?;
            let value: Expr = meta.value()?.parse()?;
            match (option.to_string().as_str(), role) {
                ("default", _) if matches!(value, Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => {
                    default = quote!(#value.into());
                }
                ("default", _) => default = quote!(#value),
                ("name" | "unit", Role::Setting | Role::Output) | ("group", Role::Setting) => {
                    details.push(quote!(info.#option = #value.into();));
                }
                ("min" | "max", Role::Setting) => details.push(quote!(info.#option = Some(f64::from(#value));)),
                ("kind", Role::Setting) => details.push(quote!(info.kind = sdk::FieldKind::#value;)),
                _ => return Err(meta.error("this role has no such option")),
            }
            Ok(())
        })?;
    }
    let (key, title, doc, rust_type) = (names::key(ident), names::title(ident), names::doc(&field.attrs), &field.ty);
    let info = quote!({
        let mut info = sdk::FieldInfo {
            key: #key.into(),
            name: #title.into(),
            doc: #doc.into(),
            kind: <#rust_type as sdk::Field>::KIND,
            list: <#rust_type as sdk::Field>::LIST,
            by_name: <#rust_type as sdk::Field>::BY_NAME,
            options: <#rust_type as sdk::Field>::options(),
            default: sdk::Field::to_value(&defaults.#ident),
            ..::core::default::Default::default()
        };
        #(#details)*
        info
    });
    Ok(Field { ident, role, default, info })
}

struct Options {
    name: String,
    stage: TokenStream,
    always: bool,
    actions: TokenStream,
}

fn read_options(input: &DeriveInput) -> Result<Options> {
    let name = names::title(&input.ident);
    let mut options = Options { name, stage: quote!(Play), always: false, actions: quote!(sdk::NoActions) };
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("component")) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "name" => options.name = meta.value()?.parse::<LitStr>()?.value(),
                "stage" => options.stage = meta.value()?.parse::<Ident>().map(|stage| quote!(#stage))?,
                "actions" => options.actions = meta.value()?.parse::<Type>().map(|actions| quote!(#actions))?,
                "always" => options.always = true,
                _ => return Err(meta.error("a component takes name, stage, actions and always")),
            }
            Ok(())
        })?;
    }
    Ok(options)
}

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "a component is a struct"));
    };
    let Options { name, stage, always, actions } = read_options(input)?;
    let fields = data.fields.iter().map(read_field).collect::<Result<Vec<_>>>()?;
    let with_role = |roles: &[Role]| -> (Vec<_>, Vec<_>) {
        fields.iter().filter(|field| roles.contains(&field.role)).map(|field| (field.ident, &field.info)).unzip()
    };
    let (settings, setting_infos) = with_role(&[Role::Setting]);
    let (outputs, output_infos) = with_role(&[Role::Output]);
    let (saved, _) = with_role(&[Role::Output, Role::State]);
    let saved_keys: Vec<_> = saved.iter().map(|ident| names::key(ident)).collect();
    let positions = 0..settings.len();
    let defaults = fields.iter().map(|Field { ident, default, .. }| quote!(#ident: #default));
    let (component, key, doc) = (&input.ident, names::key(&input.ident), names::doc(&input.attrs));
    Ok(quote! {
        #[allow(unused_mut, unused_variables, unreachable_code)]
        const _: () = {
            use ::beatwright_plugin as sdk;
            use sdk::serde_json as json;

            impl sdk::Component for #component {
                type Action = #actions;

                fn info() -> sdk::ComponentInfo {
                    let defaults = <Self as sdk::Component>::create();
                    let action = |&action| sdk::ActionInfo {
                        name: sdk::Choice::name(action).into(),
                        doc: sdk::Choice::doc(action).into(),
                    };
                    sdk::ComponentInfo {
                        key: #key.into(),
                        name: #name.into(),
                        doc: #doc.into(),
                        stage: sdk::Stage::#stage,
                        always: #always,
                        settings: vec![#(#setting_infos),*],
                        outputs: vec![#(#output_infos),*],
                        actions: <#actions as sdk::Choice>::ALL.iter().map(action).collect(),
                        timeline: None,
                    }
                }

                fn create() -> Self {
                    Self { #(#defaults),* }
                }

                fn set(&mut self, setting: usize, value: &sdk::Value) -> bool {
                    match setting {
                        #(#positions => sdk::Field::from_value(value).map(|value| self.#settings = value).is_some(),)*
                        _ => false,
                    }
                }

                fn outputs(&self) -> Vec<sdk::Value> {
                    vec![#(sdk::Field::to_value(&self.#outputs)),*]
                }

                fn save(&self) -> json::Result<json::Value> {
                    let mut state = json::Map::new();
                    #(state.insert(#saved_keys.into(), json::to_value(&self.#saved)?);)*
                    Ok(state.into())
                }

                fn load(&mut self, mut state: json::Map<String, json::Value>) -> json::Result<()> {
                    #(if let Some(value) = state.remove(#saved_keys) {
                        self.#saved = json::from_value(value)?;
                    })*
                    Ok(())
                }
            }
        };
    })
}
