//! `#[derive(Component)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Ident, LitInt, LitStr, Result, Type};

use crate::field::{Field, Role};
use crate::names;

/// What `#[component(...)]` says.
struct Options {
    name: String,
    stage: TokenStream,
    always: bool,
    declares: bool,
    actions: TokenStream,
    formerly: Vec<String>,
    version: u32,
}

fn read_options(input: &DeriveInput) -> Result<Options> {
    let mut options = Options {
        name: names::title(&input.ident),
        stage: quote!(Play),
        always: false,
        declares: false,
        actions: quote!(sdk::NoActions),
        formerly: Vec::new(),
        version: 0,
    };
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("component")) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "name" => options.name = meta.value()?.parse::<LitStr>()?.value(),
                "stage" => options.stage = meta.value()?.parse::<Ident>().map(|stage| quote!(#stage))?,
                "actions" => options.actions = meta.value()?.parse::<Type>().map(|actions| quote!(#actions))?,
                "always" => options.always = true,
                "declares" => options.declares = true,
                "formerly" => options.formerly.extend(names::former_keys(&meta.value()?.parse()?)?),
                "version" => options.version = meta.value()?.parse::<LitInt>()?.base10_parse()?,
                _ => {
                    return Err(
                        meta.error("a component takes name, stage, actions, always, declares, formerly and version")
                    );
                }
            }
            Ok(())
        })?;
    }
    Ok(options)
}

/// The code for each field of some roles, and for each part, in the order of the struct.
fn in_order(
    fields: &[Field<'_>],
    roles: &[Role],
    own: impl Fn(&Field<'_>) -> TokenStream,
    part: impl Fn(&Field<'_>) -> TokenStream,
) -> TokenStream {
    let code = |field: &Field<'_>| match field.role {
        Role::Part => Some(part(field)),
        role => roles.contains(&role).then(|| own(field)),
    };
    fields.iter().filter_map(code).collect()
}

fn declaration(input: &DeriveInput, fields: &[Field<'_>]) -> Result<TokenStream> {
    let Options { name, stage, always, declares, actions, formerly, version } = read_options(input)?;
    let (key, doc) = (names::key(&input.ident), names::doc(&input.attrs));
    let [settings, outputs] =
        [(Role::Setting, quote!(settings)), (Role::Output, quote!(outputs))].map(|(role, list)| {
            let own = |field: &Field<'_>| {
                let info = field.info();
                quote!(declared.#list.push(#info);)
            };
            in_order(
                fields,
                &[role],
                own,
                |Field { ident, .. }| quote!(declared.#list.extend(sdk::Component::declared(&self.#ident).#list);),
            )
        });
    let parts = fields.iter().filter(|field| field.role == Role::Part).map(|field| field.rust_type);
    Ok(quote! {
        type Action = #actions;

        const VERSION: u32 = #version;

        fn heading() -> sdk::ComponentInfo {
            sdk::ComponentInfo {
                key: #key.into(),
                name: #name.into(),
                doc: #doc.into(),
                stage: sdk::Stage::#stage,
                always: #always #(|| <#parts as sdk::Component>::heading().always)*,
                declares: #declares,
                formerly: vec![#(#formerly.into()),*],
                version: #version,
                actions: <#actions as sdk::Choice>::ALL.iter().copied().map(sdk::ActionInfo::of).collect(),
                ..::core::default::Default::default()
            }
        }

        fn declared(&self) -> sdk::ComponentInfo {
            let mut declared = <Self as sdk::Component>::heading();
            #settings
            #outputs
            declared
        }
    })
}

fn settings(fields: &[Field<'_>]) -> TokenStream {
    let count = in_order(
        fields,
        &[Role::Setting],
        |_| quote!(+ 1),
        |Field { rust_type, .. }| quote!(+ <#rust_type as sdk::Component>::SETTING_COUNT),
    );
    let set = in_order(
        fields,
        &[Role::Setting],
        |Field { ident, .. }| {
            quote!(let Some(setting) = setting.checked_sub(1) else {
                return sdk::Field::from_value(value).map(|value| self.#ident = value).is_some();
            };)
        },
        |Field { ident, rust_type, .. }| {
            quote!(let Some(setting) = setting.checked_sub(<#rust_type as sdk::Component>::SETTING_COUNT) else {
                return sdk::Component::set(&mut self.#ident, setting, value);
            };)
        },
    );
    quote! {
        const SETTING_COUNT: usize = 0 #count;

        fn set(&mut self, setting: usize, value: &sdk::Value) -> bool {
            #set
            false
        }
    }
}

fn state(fields: &[Field<'_>]) -> TokenStream {
    let outputs = in_order(
        fields,
        &[Role::Output],
        |Field { ident, .. }| quote!(take(sdk::Field::to_value(&self.#ident));),
        |Field { ident, .. }| quote!(sdk::Component::each_output(&self.#ident, take);),
    );
    let saving = |key: &str, value| quote!(state.insert(#key.into(), sdk::state::named(#key, #value)?););
    let save = in_order(
        fields,
        &[Role::Output, Role::State],
        |Field { ident, key, .. }| saving(key, quote!(json::to_value(&self.#ident))),
        |Field { ident, key, .. }| saving(key, quote!(sdk::Component::save(&self.#ident))),
    );
    let loading = |Field { key, formerly, .. }: &Field<'_>, then| quote!(if let Some(saved) = sdk::state::take(&mut state, &[#key, #(#formerly),*])? { #then; });
    let load = in_order(
        fields,
        &[Role::Output, Role::State],
        |field @ Field { ident, .. }| loading(field, quote!(self.#ident = saved)),
        |field @ Field { ident, key, .. }| {
            loading(field, quote!(sdk::state::named(#key, sdk::Component::load(&mut self.#ident, saved))?))
        },
    );
    quote! {
        #[inline]
        fn each_output(&self, take: &mut impl FnMut(sdk::Value)) {
            #outputs
        }

        fn save(&self) -> json::Result<json::Value> {
            let mut state = json::Map::new();
            #save
            Ok(state.into())
        }

        fn load(&mut self, mut state: sdk::SavedState) -> json::Result<()> {
            #load
            Ok(())
        }
    }
}

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "a component is a struct"));
    };
    let fields = data.fields.iter().map(Field::read).collect::<Result<Vec<_>>>()?;
    let (declaration, settings, state) = (declaration(input, &fields)?, settings(&fields), state(&fields));
    let defaults = fields.iter().map(|Field { ident, default, .. }| quote!(#ident: #default));
    let component = &input.ident;
    Ok(quote! {
        #[allow(unused_mut, unused_variables, unreachable_code)]
        const _: () = {
            use ::beatwright_plugin as sdk;
            use sdk::serde_json as json;

            impl sdk::Component for #component {
                #declaration
                #settings
                #state

                fn create() -> Self {
                    Self { #(#defaults),* }
                }
            }
        };
    })
}
