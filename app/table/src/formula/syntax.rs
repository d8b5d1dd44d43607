//! Reads a formula's text.

use std::ops::Range;

use super::Expression;
use super::functions::Function;
use super::mentions::{Mention, Name};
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
        let mut parser = Parser::new(text, None);
        let expression = parser.expression(0)?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator such as + or *")) }
    }
}

impl Mention {
    /// Those of a formula that comes without its `=`, as far as it can be read.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut parser = Parser::new(text, Some(Vec::new()));
        _ = parser.expression(0);
        parser.mentions.unwrap_or_default()
    }
}

struct Parser<'t> {
    text: &'t str,
    /// Kept only if asked for.
    mentions: Option<Vec<Mention>>,
    /// What is left to read. It never starts with a space.
    rest: &'t str,
    nesting: usize,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, mentions: Option<Vec<Mention>>) -> Self {
        Self { text, mentions, rest: text.trim_start(), nesting: 0 }
    }

    fn position(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// What has been read since `start`, without the spaces after it.
    fn range_from(&self, start: usize) -> Range<usize> {
        start..self.text[..self.position()].trim_end().len()
    }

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
        let (mut mention, mut is_whole_column) = (Mention::default(), false);
        if !self.rest.starts_with("*.") {
            let name = self.placed_name("a value")?;
            let text = name.text.as_deref().unwrap_or_default();
            if is_bare && self.skip("(") {
                return self.call(text);
            } else if is_bare && (names::alike(text, "true") || names::alike(text, "false")) {
                return Ok(Expression::Literal(names::alike(text, "true").into()));
            } else if !self.rest.starts_with("!=") && self.skip("!") {
                mention.table = Some(name);
            } else {
                mention.path.push(name);
            }
        }
        if mention.path.is_empty() {
            is_whole_column = self.skip("*.");
            mention.path.push(self.placed_name("a name")?);
        }
        while !is_whole_column && self.skip(".") {
            mention.path.push(self.placed_name("a column's name")?);
        }
        if let Some(mentions) = &mut self.mentions {
            mentions.push(Mention { table: mention.table.clone(), path: mention.path.clone() });
        }
        let path = mention.path.into_iter().filter_map(|name| name.text).collect();
        Ok(Expression::Reference(Reference { table: mention.table.and_then(|name| name.text), path, is_whole_column }))
    }

    fn call(&mut self, name: &str) -> Parsed {
        let function = Function::named(name)?;
        let (mut arguments, mut path) = (Vec::new(), Vec::new());
        let takes_names = self.mentions.is_some() && names::alike(name, "LOOKUP");
        while !self.skip(")") {
            if !arguments.is_empty() && !self.skip(",") && !self.skip(";") {
                return Err(self.expected("a comma or a closing )"));
            }
            let (start, argument) = (self.position(), self.expression(0)?);
            if takes_names {
                let text = if let Expression::Literal(value) = &argument { Some(value.to_string()) } else { None };
                path.push(Name { text, range: self.range_from(start), is_quoted: true });
            }
            arguments.push(argument);
        }
        function.check_count(arguments.len())?;
        if let Some(mentions) = self.mentions.as_mut().filter(|_| takes_names) {
            mentions.push(Mention { table: (path.len() == 3).then(|| path.remove(0)), path });
        }
        Ok(Expression::Call(function, arguments))
    }

    fn placed_name(&mut self, what: &str) -> Result<Name, String> {
        let (start, text) = (self.position(), self.name(what)?);
        Ok(Name { text: Some(text), range: self.range_from(start), is_quoted: false })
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
