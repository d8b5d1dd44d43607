//! The slips that people make when typing a row, which the TOML parser finds but cannot name.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{Atom, Comma, Dot, Equals, LeftCurlyBracket, RightCurlyBracket, Whitespace};

use super::Fault;

/// A fault of syntax in plainer words, if its line shows a known slip.
pub(super) fn explained(text: &str, fault: Fault) -> Fault {
    let start = text[..text.floor_char_boundary(fault.at)].rfind('\n').map_or(0, |end| end + 1);
    let (above, line) = (text[..start].lines().next_back().unwrap_or(""), text[start..].lines().next().unwrap_or(""));
    let tokens = |line| Source::new(line).lex().filter(|token| token.kind() != Whitespace).collect::<Vec<_>>();
    let is_open = |kind| tokens(above).iter().any(|token| token.kind() == kind);
    if line.trim_start().starts_with('{') && is_open(LeftCurlyBracket) && !is_open(RightCurlyBracket) {
        return Fault { at: start - 1, cause: "this row needs its closing }".into() };
    }
    let tokens = tokens(line);
    let word = |token: &toml_parser::lexer::Token| &line[token.span().start()..token.span().end()];
    let is_digits = |token| word(token).trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let slip = (0..tokens.len()).find_map(|first| {
        let near = &tokens[first..tokens.len().min(first + 5)];
        match near.iter().map(|token| token.kind()).collect::<Vec<_>>()[..] {
            [Equals | Dot, Atom, Atom, Equals, ..] => Some(format!("a comma is missing before {}", word(&near[2]))),
            [Equals, Atom, Comma, Atom, Comma | RightCurlyBracket] if is_digits(&near[1]) && is_digits(&near[3]) => {
                let (whole, part) = (word(&near[1]), word(&near[3]));
                Some(format!("a comma ends a cell, so write {whole},{part} as {whole}.{part} or in quotes"))
            }
            [Equals, Comma | RightCurlyBracket, ..] => {
                Some("a value is missing after =; an empty cell is left out altogether".into())
            }
            _ => None,
        }
    });
    Fault { cause: slip.unwrap_or(fault.cause), ..fault }
}

#[cfg(test)]
mod tests {
    use crate::Table;

    #[test]
    fn slips_in_a_row_are_named_on_their_line() {
        for (row, cause) in [
            ("{ A = 1 B = 2 },", "a comma is missing before B"),
            ("{ A = 1.5 B = 2 },", "a comma is missing before B"),
            ("{ A = -1,5, B = 2 },", "a comma ends a cell, so write -1,5 as -1.5 or in quotes"),
            ("{ A = , B = 2 },", "a value is missing after =; an empty cell is left out altogether"),
            ("{ A = 1,", "this row needs its closing }"),
        ] {
            let error = Table::parse(&format!("columns = []\nrows = [\n  {row}\n  {{ A = 3 }},\n]\n")).unwrap_err();
            assert_eq!((error.line, &*error.cause), (3, cause));
        }
    }
}
