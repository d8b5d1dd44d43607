//! One order from two, with the moves and the insertions of both.

use foldhash::HashMap;

use super::Side;
use crate::compare::{Weight, moved};

/// Two sides' orders made one.
pub(super) struct Order {
    /// Everything that either side has.
    pub ids: Vec<usize>,
    /// The side whose moves gave way somewhere, if both moved the same things to different places.
    pub overruled: Option<Side>,
}

/// Things are numbered as the ancestor has them, up to `inherited`, and on from there if they are new. What both sides
/// put in one place is given to `combine`, ours first.
pub(super) fn merge(
    sides: [&[usize]; 2],
    inherited: usize,
    weight: impl Fn(Side, usize) -> Weight,
    combine: impl Fn(&[usize], &[usize], &mut Vec<usize>),
) -> Order {
    let moves = Side::BOTH.map(|side| {
        let ids = sides[side as usize];
        let places: Vec<_> = ids.iter().map(|id| (*id < inherited).then_some(*id)).collect();
        moved(&places, |item| weight(side, ids[item]))
    });
    // The side that has moved more, as a sort does, gives the order, and the other's changes are fitted into it.
    let [our_moves, their_moves] = moves.each_ref().map(|moves| moves.iter().filter(|moved| **moved).count());
    let lead = if their_moves > our_moves { Side::Theirs } else { Side::Ours };
    let (leading, following) = (sides[lead as usize], sides[lead.other() as usize]);
    let mut lead_places = vec![None; sides.iter().copied().flatten().max().map_or(0, |last| last + 1)];
    leading.iter().enumerate().for_each(|(place, id)| lead_places[*id] = Some(place));

    let (mut runs, mut anchor) = (HashMap::<_, Vec<_>>::default(), None);
    let (mut is_anchor, mut is_taken) = (vec![false; leading.len()], vec![false; leading.len()]);
    let mut overruled = None;
    for (&id, &has_moved) in following.iter().zip(&moves[lead.other() as usize]) {
        let Some(place) = lead_places[id] else {
            runs.entry(anchor).or_default().push(id);
            continue;
        };
        let lead_moved = moves[lead as usize][place];
        if has_moved && !lead_moved {
            is_taken[place] = true;
            runs.entry(anchor).or_default().push(id);
        } else if !lead_moved || weight(lead, id) != Weight::Edited {
            if has_moved && anchor.is_some_and(|anchor| anchor > place) {
                overruled = Some(lead.other());
            }
            // A note that has gone to another bar takes no new neighbour along.
            (is_anchor[place], anchor) = (true, Some(place));
        }
    }

    let (mut ids, mut run, mut anchor) = (Vec::with_capacity(leading.len()), Vec::new(), None);
    for place in 0..=leading.len() {
        if place < leading.len() && !is_anchor[place] {
            run.extend((!is_taken[place]).then_some(leading[place]));
            continue;
        }
        match runs.remove(&anchor) {
            None => ids.extend(&run),
            Some(other) if lead == Side::Ours => combine(&run, &other, &mut ids),
            Some(other) => combine(&other, &run, &mut ids),
        }
        ids.extend(leading.get(place));
        run.clear();
        anchor = Some(place);
    }
    Order { ids, overruled }
}

/// Ours, and then theirs.
pub(super) fn in_turn(ours: &[usize], theirs: &[usize], ids: &mut Vec<usize>) {
    ids.extend(ours.iter().chain(theirs));
}
