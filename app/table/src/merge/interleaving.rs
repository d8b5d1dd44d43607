//! Puts the notes that both sides have added in one place in the order of their beats.

use super::records::Records;
use crate::compare::{Cell, Word};
use crate::number::Number;

/// A comment keeps the rows under it, and a formula may read the row above, so only rows with plain beats are parted.
pub(super) fn notes_in_order<'r>(
    rows: &'r Records<'_, '_>,
    beat_field: Option<Word>,
) -> impl Fn(&[usize], &[usize], &mut Vec<usize>) + 'r {
    let item = |id: &usize| rows.any_item(&rows.entries.all[*id]);
    let is_comment = move |id: &usize| item(id).comment.is_some();
    let beat = move |id: &usize| {
        let is_formula = |cell: &Cell| rows.words.text(cell.value).starts_with('=');
        let plain = Some(item(id)).filter(|item| !item.cells.iter().any(is_formula))?;
        Some(Number::read(rows.words.text(plain.value(beat_field?))).ok()?.to_f64())
    };
    move |ours, theirs, ids| {
        let mut blocks = [ours, theirs].map(|run| {
            let (loose, headed) = run.split_at(run.iter().position(is_comment).unwrap_or(run.len()));
            let loose = loose.chunk_by(|_, next| beat(next).is_none()).map(|block| (false, block));
            let headed = headed.chunk_by(|_, next| !is_comment(next)).map(|block| (true, block));
            let placed =
                loose.chain(headed).map(|(is_headed, block)| ((is_headed, block.iter().find_map(beat)), block));
            placed.collect::<Vec<_>>().into_iter().peekable()
        });
        loop {
            let [ours, theirs] = blocks.each_mut().map(|blocks| blocks.peek().map(|(place, _)| *place));
            let is_theirs_first = theirs.is_some_and(|theirs| ours.is_none_or(|ours| theirs < ours));
            let Some((_, block)) = blocks[usize::from(is_theirs_first)].next() else { return };
            ids.extend(block);
        }
    }
}
