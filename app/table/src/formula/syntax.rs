//! Reads a formula's text.

use super::Expression;
use super::functions::Function;
use super::operators::{OPERATORS, POWER_LEVEL};
use super::references::Reference;
use crate::names;
use crate::number::Number;

const MAX_BYTES: usize = 4096;
/// Reading and working out both recurse on nesting, and the browser's stack is small.
const MAX_NESTING: usize = 64;

type Parsed = Result<Expression, String>;

impl Expression {
    /// Reads a formula that comes without its `=`.
    pub fn parse(text: &str) -> Parsed {
        if text.len() > MAX_BYTES {
            return Err(format!("the formula is over the limit of {MAX_BYTES} bytes"));
        }
        let mut parser = Parser { rest: text.trim_start(), nesting: 0 };
        let expression = parser.expression(0)?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator such as + or *")) }
    }
}

struct Parser<'t> {
    /// What is left to read. It never starts with a space.
    rest: &'t str,
    nesting: usize,
}

impl<'t> Parser<'t> {
    /// Reads up to the first operator that binds less tightly than `lowest`.
    fn expression(&mut self, lowest: u8) -> Parsed {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(format!("the formula is nested more than {MAX_NESTING} deep"));
        }
        let first = self.operand()?;
        let mut rest = Vec::new();
        while let Some(&(symbol, level, operator)) = OPERATORS.iter().find(|(symbol, ..)| self.rest.starts_with(symbol))
            && level >= lowest
        {
            self.take(symbol.len());
            rest.push((operator, self.expression((level + 1).min(POWER_LEVEL))?));
        }
        self.nesting -= 1;
        Ok(if rest.is_empty() { first } else { Expression::Chain(Box::new(first), rest) })
    }

    fn operand(&mut self) -> Parsed {
        if self.skip("-") {
            Ok(Expression::Negated(Box::new(self.expression(POWER_LEVEL)?)))
        } else if self.skip("+") {
            self.expression(POWER_LEVEL)
        } else if self.skip("(") {
            let inner = self.expression(0)?;
            if self.skip(")") { Ok(inner) } else { Err(self.expected("a closing )")) }
        } else if let Some(quote) = self.rest.chars().next().filter(|first| matches!(first, '"' | '\'')) {
            Ok(Expression::Literal(self.enclosed(quote)?.into()))
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            self.number()
        } else {
            self.named()
        }
    }

    fn number(&mut self) -> Parsed {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let mut length = self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        let after = &self.rest[length..];
        if let Some(exponent) = after.strip_prefix(['e', 'E']) {
            let sign = usize::from(exponent.starts_with(['+', '-']));
            length += 1 + sign + digits(&exponent[sign..]);
        } else if let Some((above, below)) = after.trim_start().split_at_checked(digits(after.trim_start()))
            && let Some(below) = below.strip_prefix('/').filter(|_| !above.is_empty())
        {
            // A mixed number, as cells show them: 5 1/3.
            length = self.rest.len() - below.len() + digits(below);
        }
        Ok(Expression::Literal(Number::read(self.take(length))?.into()))
    }

    /// A call, a reference, true or false.
    fn named(&mut self) -> Parsed {
        let is_bare = !self.rest.starts_with('[');
        let mut reference = Reference::default();
        if !self.rest.starts_with("*.") {
            let name = self.name("a value")?;
            if is_bare && self.skip("(") {
                return self.call(&name);
            } else if is_bare && (names::alike(&name, "true") || names::alike(&name, "false")) {
                return Ok(Expression::Literal(names::alike(&name, "true").into()));
            } else if !self.rest.starts_with("!=") && self.skip("!") {
                reference.table = Some(name);
            } else {
                reference.path.push(name);
            }
        }
        if reference.path.is_empty() {
            reference.is_whole_column = self.skip("*.");
            reference.path.push(self.name("a name")?);
        }
        while !reference.is_whole_column && self.skip(".") {
            reference.path.push(self.name("a column's name")?);
        }
        Ok(Expression::Reference(reference))
    }

    fn call(&mut self, name: &str) -> Parsed {
        let function = Function::named(name)?;
        let mut arguments = Vec::new();
        while !self.skip(")") {
            if !arguments.is_empty() && !self.skip(",") && !self.skip(";") {
                return Err(self.expected("a comma or a closing )"));
            }
            arguments.push(self.expression(0)?);
        }
        function.check_count(arguments.len())?;
        Ok(Expression::Call(function, arguments))
    }

    fn name(&mut self, what: &str) -> Result<String, String> {
        if self.rest.starts_with('[') {
            return self.enclosed(']');
        }
        match self.rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(self.rest.len()) {
            0 => Err(self.expected(what)),
            length => Ok(self.take(length).to_owned()),
        }
    }

    /// What stands between the next character and `close`, which stands for itself where it is doubled.
    fn enclosed(&mut self, close: char) -> Result<String, String> {
        let mut text = String::new();
        loop {
            let (part, rest) =
                self.rest[1..].split_once(close).ok_or_else(|| format!("a closing {close} is missing"))?;
            text.push_str(part);
            if !rest.starts_with(close) {
                self.rest = rest.trim_start();
                return Ok(text);
            }
            text.push(close);
            self.rest = rest;
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn skip(&mut self, symbol: &str) -> bool {
        let is_next = self.rest.starts_with(symbol);
        if is_next {
            self.take(symbol.len());
        }
        is_next
    }

    fn expected(&self, what: &str) -> String {
        let found: String = self.rest.chars().take(20).collect();
        match found.chars().next() {
            None => format!("the formula ends where it needs {what}"),
            Some(first) if first.is_alphanumeric() => {
                format!("expected {what} at \"{found}\"; a name with spaces goes in brackets, as in [Max Health]")
            }
            Some(_) => format!("expected {what} at \"{found}\""),
        }
    }
}
