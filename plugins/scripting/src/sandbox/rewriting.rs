//! Putting inspections into a script's tree. Rhai has no hook for a value that is being stored.

use rhai::{
    AST, ASTFlags, BinaryExpr, CustomExpr, Dynamic, Engine, Expr, FlowControl, FnCallExpr, Module, OpAssignment,
    ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock, Token,
};

use super::inspection;
use crate::values::Fallible;

/// A keyword of custom syntax, which its space keeps a script from writing, and what is asked of its one operand.
type Inspector = (&'static str, fn(&Dynamic) -> Fallible);

const STORED: Inspector = ("a stored value", inspection::stored);
const CLOSURE: Inspector = ("a closure", inspection::closure);
const INDEX: Inspector = ("an index", inspection::index);

pub fn register(engine: &mut Engine) {
    for (keyword, inspect) in [STORED, CLOSURE, INDEX] {
        let is_whole = |_: &[_], _: &str, _: &mut _| Ok(None);
        engine.register_custom_syntax_with_state_raw(keyword, is_whole, false, move |context, operands, _| {
            let value = context.eval_expression_tree(&operands[0])?;
            inspect(&value).map(|()| value).map_err(|mut error| {
                error.set_position(operands[0].position());
                error
            })
        });
    }
}

/// The same script, which has each value inspected as it is stored.
pub fn with_inspections(ast: &AST) -> AST {
    let mut functions = Module::new();
    for function in ast.iter_fn_def() {
        let mut function = ScriptFuncDef::clone(function);
        let ScriptFuncPayload::Statements(body) = &mut function.body;
        block(body);
        functions.set_script_fn(function);
    }
    let mut top_level = ast.statements().to_vec();
    top_level.iter_mut().for_each(statement);
    AST::new(top_level, functions)
}

fn inspect(operand: &mut Expr, (keyword, _): Inspector) {
    let position = operand.start_position();
    let custom = CustomExpr {
        inputs: [operand.take()].into_iter().collect(),
        tokens: [keyword.into()].into_iter().collect(),
        state: Dynamic::UNIT,
        scope_may_be_changed: false,
        self_terminated: false,
    };
    *operand = Expr::Custom(custom.into(), position);
}

fn block(block: &mut StmtBlock) {
    block.statements_mut().iter_mut().for_each(statement);
}

fn flow(FlowControl { expr, body, branch }: &mut FlowControl) {
    expression(expr);
    block(body);
    block(branch);
}

fn pair(BinaryExpr { lhs, rhs }: &mut BinaryExpr) {
    expression(lhs);
    expression(rhs);
}

fn arguments(call: &mut FnCallExpr) {
    call.args.iter_mut().for_each(expression);
}

fn statement(statement: &mut Stmt) {
    match statement {
        Stmt::If(inner, _) | Stmt::While(inner, _) | Stmt::Do(inner, ..) | Stmt::TryCatch(inner, _) => flow(inner),
        Stmt::For(inner, _) => flow(&mut inner.2),
        Stmt::Switch(inner, _) => {
            expression(&mut inner.0);
            inner.1.expressions.iter_mut().for_each(pair);
        }
        Stmt::Var(inner, ..) => expression(&mut inner.1),
        Stmt::Assignment(inner) => assignment(&inner.0, &mut inner.1),
        Stmt::FnCall(call, _) => arguments(call),
        Stmt::Block(inner) => block(inner),
        Stmt::Expr(inner) | Stmt::BreakLoop(Some(inner), ..) | Stmt::Return(Some(inner), ..) => expression(inner),
        _ => {}
    }
}

fn assignment(operator: &OpAssignment, sides: &mut BinaryExpr) {
    pair(sides);
    indices(&mut sides.lhs);
    let stores = operator.get_op_assignment_info().is_none_or(|(_, _, token, ..)| *token == Token::PlusAssign);
    // An array or a map that is written out has been inspected already.
    if stores && may_hold_others(&sides.rhs) && !matches!(sides.rhs, Expr::Custom(..)) {
        inspect(&mut sides.rhs, STORED);
    }
}

/// Most assignments are plainly of numbers, and those are left as quick as they were.
fn may_hold_others(value: &Expr) -> bool {
    match value {
        Expr::FnCall(call, _) => match call.op_token {
            Some(Token::Plus) => call.args.iter().all(may_hold_others),
            Some(_) => false,
            None => true,
        },
        Expr::InterpolatedString(..) => false,
        other => !other.is_constant(),
    }
}

/// Those of a chain such as `this.rows[row][column]`, which Rhai keeps as a list that leans to the right.
fn indices(chain: &mut Expr) {
    match chain {
        Expr::Dot(link, ..) => indices(&mut link.rhs),
        Expr::Index(link, flags, _) => match &mut link.rhs {
            Expr::Index(next, ..) | Expr::Dot(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                inspect(&mut next.lhs, INDEX);
                indices(&mut link.rhs);
            }
            last => inspect(last, INDEX),
        },
        _ => {}
    }
}

fn expression(value: &mut Expr) {
    match value {
        Expr::Array(items, _) => items.iter_mut().for_each(expression),
        Expr::Map(entries, _) => entries.0.iter_mut().for_each(|(_, entry)| expression(entry)),
        Expr::InterpolatedString(parts, _) => parts.iter_mut().for_each(expression),
        Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => parts.iter_mut().for_each(expression),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => arguments(call),
        Expr::Dot(link, ..) | Expr::Index(link, ..) => pair(link),
        Expr::Stmt(inner) => block(inner),
        _ => {}
    }
    match value {
        Expr::Array(..) | Expr::Map(..) => inspect(value, STORED),
        // A script cannot write `curry`, so this is how the parser has a closure capture its variables.
        Expr::FnCall(call, _) if call.name == "curry" => inspect(value, CLOSURE),
        _ => {}
    }
}
