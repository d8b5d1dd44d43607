//! A line for each thing in a crate that a plugin's source may use.

use std::collections::BTreeSet;

use syn::{Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, ItemMacro, ItemTrait, Signature, TraitItem, Type};

use super::source::{ABI, Crate, is_public, options, public_name, text};

pub fn dump(sdk: &Crate) -> String {
    let paths = sdk.exports(&[]);
    let mut names = BTreeSet::from_iter(paths.iter().filter_map(|path| path.rsplit("::").next().map(String::from)));
    let mut lines = BTreeSet::from_iter(paths.iter().map(|path| format!("use {path}")));
    // An exported macro is at the root, wherever it is written.
    let macros = sdk.items.iter().filter(|(_, item)| matches!(item, Item::Macro(_)));
    names.extend(macros.filter_map(|(_, item)| public_name(item)));
    for (module, item) in &sdk.items {
        let is_for_hosts = module.first().is_some_and(|top| top == ABI);
        match (item, public_name(item).filter(|name| names.contains(name))) {
            (Item::Impl(it), _) if it.trait_.is_none() || !is_for_hosts => lines.extend(of_impl(it, &names)),
            (Item::Macro(it), None) if !is_for_hosts => lines.extend(of_macro(it)),
            (_, Some(name)) => lines.extend(of_item(&name, item)),
            _ => {}
        }
    }
    lines.iter().map(|line| format!("{}: {line}\n", sdk.name)).collect()
}

/// Without its parameters' names, which no caller depends on.
fn signature(function: &Signature) -> String {
    let mut function = function.clone();
    for input in &mut function.inputs {
        match input {
            FnArg::Typed(typed) => *typed.pat = syn::parse_quote!(_),
            FnArg::Receiver(receiver) if receiver.reference.is_none() => receiver.mutability = None,
            FnArg::Receiver(_) => {}
        }
    }
    text(&function).replace("_: ", "")
}

fn derived(name: &str, attributes: &[Attribute]) -> Vec<String> {
    options(attributes, "derive").iter().map(|derived| format!("{name}: impl {derived}")).collect()
}

fn of_item(name: &str, item: &Item) -> Vec<String> {
    let members = |owner: &str, fields: &Fields, are_public: bool| -> Vec<String> {
        let all = fields.members().zip(fields).filter(|(_, field)| are_public || is_public(&field.vis, &field.attrs));
        all.map(|(member, field)| format!("{owner}.{}: {}", text(&member), text(&field.ty))).collect()
    };
    match item {
        Item::Const(it) => vec![format!("const {name}: {}", text(&it.ty))],
        Item::Static(it) => vec![format!("static {name}: {}", text(&it.ty))],
        Item::Fn(it) => vec![signature(&it.sig)],
        Item::Type(it) => vec![format!("type {name}{} = {}", text(&it.generics), text(&it.ty))],
        Item::Macro(_) => vec![format!("macro {name}")],
        Item::Struct(it) => {
            let heading = vec![format!("{name}: struct{}", text(&it.generics))];
            [heading, derived(name, &it.attrs), members(name, &it.fields, false)].concat()
        }
        Item::Enum(it) => {
            let variants = it.variants.iter().flat_map(|variant| {
                let path = format!("{name}::{}", variant.ident);
                members(&path, &variant.fields, true).into_iter().chain([path])
            });
            variants.chain(derived(name, &it.attrs)).chain([format!("{name}: enum{}", text(&it.generics))]).collect()
        }
        Item::Trait(it) => of_trait(name, it),
        _ => Vec::new(),
    }
}

/// One line lists all that an implementation has to give, so that asking for more shows as a change.
fn of_trait(name: &str, definition: &ItemTrait) -> Vec<String> {
    let (mut lines, mut required) = (Vec::new(), Vec::new());
    for item in &definition.items {
        let (line, own, is_required) = match item {
            TraitItem::Fn(it) => (signature(&it.sig), &it.sig.ident, it.default.is_none()),
            TraitItem::Const(it) => (format!("const {}: {}", it.ident, text(&it.ty)), &it.ident, it.default.is_none()),
            TraitItem::Type(it) => (format!("type {}: {}", it.ident, text(&it.bounds)), &it.ident, true),
            _ => continue,
        };
        lines.push(format!("{name}: {line}"));
        required.extend(is_required.then(|| own.to_string()));
    }
    required.sort();
    lines.push(format!("{name}: trait of [{}] that requires [{}]", text(&definition.supertraits), required.join(", ")));
    lines
}

fn of_impl(block: &ItemImpl, exported: &BTreeSet<String>) -> Vec<String> {
    let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
    let own = if let Type::Path(own) = &*block.self_ty { last(&own.path) } else { None };
    let owner = own.filter(|name| exported.contains(name));
    if let Some((_, path, _)) = &block.trait_ {
        let is_exported = owner.is_some() || last(path).is_some_and(|name| exported.contains(&name));
        let heading = format!("{}: impl {}", owner.unwrap_or_else(|| text(&block.self_ty)), text(path));
        let types = block.items.iter().filter_map(|item| match item {
            ImplItem::Type(it) => Some(format!(", {} = {}", it.ident, text(&it.ty))),
            _ => None,
        });
        return Vec::from_iter(is_exported.then(|| heading + &types.collect::<String>()));
    }
    let Some(owner) = owner else { return Vec::new() };
    let line = |item: &ImplItem| match item {
        ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => Some(format!("{owner}: {}", signature(&it.sig))),
        ImplItem::Const(it) if is_public(&it.vis, &it.attrs) => {
            Some(format!("{owner}: const {}: {}", it.ident, text(&it.ty)))
        }
        _ => None,
    };
    block.items.iter().filter_map(line).collect()
}

/// Macros are not expanded. A definition gives the headings of what it makes, and a call the types that it is made for.
fn of_macro(it: &ItemMacro) -> Vec<String> {
    let body = text(&it.mac.tokens);
    if let Some(name) = &it.ident {
        let starts = ["pub ", "impl "].into_iter().flat_map(|word| body.match_indices(word));
        let headings = starts.filter_map(|(start, _)| body[start..].split(['{', '=', ';']).next());
        return headings.map(|heading| format!("{name}! makes {}", heading.trim())).collect();
    }
    let call = body.rsplit_once("\"]").map_or(&*body, |(_, after_comments)| after_comments);
    let entries = call.split_terminator(if call.ends_with(';') { ';' } else { ',' });
    let types = entries.filter_map(|entry| entry.split([',', ':', '=']).next());
    types.map(|each| format!("{}! for {}", text(&it.mac.path), each.trim())).collect()
}
