//! Feeds a file to the TOML parser a piece at a time.
//!
//! The parser takes its tokens as one slice, which for a whole file is several times the size of the text. So it gets one
//! statement at a time, and a list at the top level gets cut after each item, with made-up brackets on both sides of the cut.

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use super::Fault;

const MAX_NESTING: u32 = 32;

/// Gives `receive` the events of the whole text, up to the end of the first piece that has a fault of syntax.
pub(super) fn for_each_event(text: &str, mut receive: impl FnMut(Event)) -> Result<(), Fault> {
    let source = Source::new(text);
    let made_up = Source::new("list=[]").lex().into_vec();
    let (reopening, closing) = (&made_up[..3], made_up[3]);
    let mut piece = Vec::new();
    let (mut start, mut depth, mut in_list, mut is_reopened) = (0, 0_usize, false, false);
    for token in source.lex().filter(|token| !is_padding(token, text.as_bytes())) {
        piece.push(token);
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                if depth == 0 {
                    in_list = token.kind() == TokenKind::LeftSquareBracket;
                }
                depth += 1;
                continue;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                continue;
            }
            TokenKind::Comma if depth == 1 && in_list => piece.push(closing),
            TokenKind::Newline if depth == 0 => {}
            TokenKind::Eof => {}
            _ => continue,
        }
        let is_cut = token.kind() == TokenKind::Comma;
        let mut to_skip = if is_reopened { reopening.len() } else { 0 };
        let mut is_past_cut = false;
        let mut receive_real = |event: Event| {
            if to_skip > 0 {
                to_skip -= 1;
            } else if !is_past_cut {
                is_past_cut = is_cut && event.kind() == EventKind::ValueSep && event.span() == token.span();
                receive(event);
            }
        };
        let mut error = None;
        let mut validated = ValidateWhitespace::new(&mut receive_real, source);
        parse_document(&piece, &mut RecursionGuard::new(&mut validated, MAX_NESTING), &mut error);
        if let Some(Fault { at, cause }) = error.map(Fault::from) {
            return Err(Fault { at: at.max(start), cause });
        }
        piece.clear();
        piece.extend(if is_cut { reopening } else { &[] });
        (start, is_reopened) = (token.span().end(), is_cut);
    }
    Ok(())
}

/// Nearly half of all tokens are spaces beside punctuation, which mean nothing.
fn is_padding(token: &Token, text: &[u8]) -> bool {
    token.kind() == TokenKind::Whitespace
        && (matches!(text[..token.span().start()].last(), Some(b'=' | b',' | b'{' | b'\n'))
            || matches!(text.get(token.span().end()), Some(b'=' | b'}')))
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        let expected = error.expected().unwrap_or_default().iter().filter_map(|expected| match expected {
            Expected::Literal("\n") => Some("a new line".to_owned()),
            Expected::Literal(literal) => Some(format!("`{literal}`")),
            Expected::Description(description) => Some((*description).to_owned()),
            _ => None,
        });
        let cause = match expected.collect::<Vec<_>>().join(" or ") {
            expected if expected.is_empty() => error.description().to_owned(),
            expected => format!("{}; expected {expected}", error.description()),
        };
        Self { at: error.unexpected().or(error.context()).map_or(0, |span| span.start()), cause }
    }
}
