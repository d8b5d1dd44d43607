//! A crate's items, read from its source.

use std::collections::BTreeSet;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Item, UseTree, Visibility};

/// Its C side is in the header, and the rest of it is for hosts.
pub const ABI: &str = "abi";

pub struct Crate {
    pub name: &'static str,
    /// Each with the path of its module.
    pub items: Vec<(Vec<String>, Item)>,
}

/// As rustfmt would space it, more or less, on one line.
pub fn text(code: &impl ToTokens) -> String {
    let mut text = code.to_token_stream().to_string();
    let tight = [" ::", ":: ", " <", "< ", " >", " ,", " ;", " (", "& ", "# ", " :"];
    for spaced in tight {
        text = text.replace(spaced, spaced.trim());
    }
    text.replace(":(", ": (").replace(",(", ", (").replace("->(", "-> (").replace(",)", ")")
}

/// What stands between the brackets of each attribute of one name, one by one.
pub fn options(attributes: &[Attribute], name: &str) -> Vec<String> {
    let lists = attributes.iter().filter(|each| each.path().is_ident(name));
    let lists = lists.filter_map(|each| Some(text(&each.meta.require_list().ok()?.tokens)));
    lists.flat_map(|list| Vec::from_iter(list.split(", ").map(String::from))).collect()
}

pub fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && options(attributes, "doc").is_empty()
}

/// The name of an item that is public within its module.
pub fn public_name(item: &Item) -> Option<String> {
    let (visibility, attributes, name) = match item {
        Item::Const(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Enum(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Fn(it) => (&it.vis, &it.attrs, &it.sig.ident),
        Item::Mod(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Static(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Struct(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Trait(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Type(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Macro(it) if it.attrs.iter().any(|each| each.path().is_ident("macro_export")) => {
            (&Visibility::Public(Default::default()), &it.attrs, it.ident.as_ref()?)
        }
        _ => return None,
    };
    is_public(visibility, attributes).then(|| name.to_string())
}

fn parse(path: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display())).items
}

impl Crate {
    pub fn read(name: &'static str, folder: &Path) -> Self {
        let mut read = Self { name, items: Vec::new() };
        read.add(&[], parse(&folder.join("lib.rs")), folder);
        read
    }

    fn add(&mut self, module: &[String], items: Vec<Item>, folder: &Path) {
        for item in items {
            if let Item::Mod(inner) = &item {
                if options(&inner.attrs, "cfg") == ["test"] {
                    continue;
                }
                let own = folder.join(inner.ident.to_string());
                let file = Some(own.with_extension("rs")).filter(|file| file.exists()).unwrap_or(own.join("mod.rs"));
                let items = inner.content.clone().map_or_else(|| parse(&file), |(_, items)| items);
                self.add(&[module, &[inner.ident.to_string()]].concat(), items, &own);
            }
            self.items.push((module.to_vec(), item));
        }
    }

    /// The path, within the crate, of everything that another crate can name under a module.
    pub fn exports(&self, module: &[String]) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for (_, item) in self.items.iter().filter(|(own, _)| own == module) {
            match (item, public_name(item)) {
                (Item::Mod(_), Some(name)) if name == ABI => {}
                (Item::Mod(_), Some(name)) => {
                    let inner = self.exports(&[module, std::slice::from_ref(&name)].concat());
                    names.extend(inner.iter().map(|inner| format!("{name}::{inner}")));
                }
                (Item::Use(it), _) if is_public(&it.vis, &it.attrs) => self.add_used(module, &it.tree, &mut names),
                (_, name) => names.extend(name),
            }
        }
        names
    }

    fn add_used(&self, module: &[String], tree: &UseTree, names: &mut BTreeSet<String>) {
        match tree {
            UseTree::Path(path) => self.add_used(&[module, &[path.ident.to_string()]].concat(), &path.tree, names),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_used(module, tree, names)),
            UseTree::Glob(_) => names.extend(self.exports(module)),
            UseTree::Name(name) => names.extend([name.ident.to_string()]),
            UseTree::Rename(name) => names.extend([name.rename.to_string()]),
        }
    }
}
