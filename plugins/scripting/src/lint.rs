//! What can be told from a script's text without running it.

use std::collections::{BTreeSet, HashMap};

use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};

use crate::fault::{Fault, line_of};

/// The functions that are part of the language rather than of a library.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Sound,
    Image,
    Font,
}

/// A file whose path a script spells out, and which can so be loaded before it is needed.
pub struct Mention {
    pub path: String,
    pub medium: Medium,
    pub line: usize,
}

fn medium_of(text: &str) -> Option<Medium> {
    let (name, extension) = text.rsplit_once('.')?;
    // Without a folder or a name it is more likely a piece of a path than a whole one.
    name.rsplit_once('/').filter(|(folder, name)| !folder.is_empty() && !name.is_empty())?;
    match extension.to_ascii_lowercase().as_str() {
        "tune" | "wav" | "flac" | "ogg" | "oga" | "mp3" => Some(Medium::Sound),
        "png" | "jpg" | "jpeg" | "webp" | "svg" => Some(Medium::Image),
        "ttf" | "otf" => Some(Medium::Font),
        _ => None,
    }
}

pub fn mentions(ast: &AST) -> Vec<Mention> {
    let mut found = Vec::new();
    ast.walk(&mut |path: &[ASTNode<'_>]| {
        if let Some(ASTNode::Expr(Expr::StringConstant(text, position))) = path.last() {
            found.extend(medium_of(text).map(|medium| Mention {
                path: text.to_string(),
                medium,
                line: line_of(*position),
            }));
        }
        true
    });
    // A tree keeps its functions in no order.
    found.sort_by(|first, second| (first.line, &first.path).cmp(&(second.line, &second.path)));
    found
}

fn call_at<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position, bool)> {
    match node {
        ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)) => {
            Some((call, *position, false))
        }
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, *position, true)),
        _ => None,
    }
}

/// The first call of a function that does not exist, or that takes another number of values.
pub fn check_calls(engine: &Engine, ast: &AST) -> Result<(), Fault> {
    // By name: how many parameters each has, and whether it is native.
    let mut functions: HashMap<String, Vec<(usize, bool)>> = HashMap::new();
    let native = engine.collect_fn_metadata(
        None,
        |info| Some((info.metadata.name.to_string(), (info.metadata.num_params, true))),
        true,
    );
    let own = ast.iter_functions().map(|function| (function.name.to_owned(), (function.params.len(), false)));
    for (name, function) in native.into_iter().chain(own) {
        functions.entry(name).or_default().push(function);
    }
    let mut faults = Vec::new();
    ast.walk(&mut |path: &[ASTNode<'_>]| {
        let Some((call, position, is_method)) = path.last().and_then(call_at) else { return true };
        let (name, given) = (call.name.as_str(), call.args.len());
        if !name.starts_with(char::is_alphabetic) || KEYWORDS.contains(&name) || call.op_token.is_some() {
            return true;
        }
        // What a method is called on is a native function's first parameter, and a script's function's `this`.
        let named = functions.get(name).into_iter().flatten();
        let counts: BTreeSet<_> =
            named.filter_map(|(count, is_native)| count.checked_sub(usize::from(is_method && *is_native))).collect();
        if counts.is_empty() {
            faults.push(Fault::new(line_of(position), format!("there is no function \"{name}\"")));
        } else if !counts.contains(&given) {
            let counts = counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
            faults.push(Fault::new(
                line_of(position),
                format!("{name} is given {given} values here, and takes {counts}"),
            ));
        }
        true
    });
    faults
        .into_iter()
        .min_by(|first, second| (first.line, &first.text).cmp(&(second.line, &second.text)))
        .map_or(Ok(()), Err)
}
