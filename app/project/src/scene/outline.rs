//! Where in a scene file's text each entity begins and ends.

use toml_parser::lexer::TokenKind;

/// The offsets at which `text` parts: after whatever comes before the first entity, and after each entity. Comments go
/// with the heading below them. `None` if a heading is not an entity's.
pub(super) fn cuts(text: &str) -> Option<Vec<usize>> {
    let spelling = |token: toml_parser::lexer::Token| &text[token.span().start()..token.span().end()];
    let mut tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() != TokenKind::Whitespace);
    let (mut cuts, mut entity) = (Vec::new(), None);
    let (mut depth, mut line_has_content, mut content_end) = (0_usize, false, 0);
    while let Some(token) = tokens.next() {
        match token.kind() {
            TokenKind::Comment => continue,
            TokenKind::Newline | TokenKind::Eof => {
                if depth == 0 && std::mem::take(&mut line_has_content) {
                    content_end = token.span().end();
                }
                continue;
            }
            TokenKind::LeftSquareBracket if !line_has_content => {
                let mut next = || tokens.next().map(spelling);
                let (Some("entities"), Some("."), id) = (next(), next(), next()) else { return None };
                if std::mem::replace(&mut entity, id) != id {
                    cuts.push(content_end);
                }
                depth = 1;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        line_has_content = true;
    }
    cuts.push(content_end);
    Some(cuts)
}
