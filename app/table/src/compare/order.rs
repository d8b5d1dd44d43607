//! Which items of a list have moved, as opposed to having been passed by others.

/// How unlikely an item is to be the one that moved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    /// A note that was given another beat has been put where that belongs.
    Edited = 1,
    Untouched = 3,
    /// Notes move past the comments that head the bars, never the other way round.
    Comment = 1 << 24,
}

/// Given each item's earlier place, if it had one, says which have moved: all but the heaviest run that is in order.
pub(crate) fn moved(places: &[Option<usize>], weight: impl Fn(usize) -> Weight) -> Vec<bool> {
    if places.iter().flatten().is_sorted() {
        return vec![false; places.len()];
    }
    // A Fenwick tree of the heaviest run so far, and its last item, among those that end before each place.
    let mut best = vec![(0_u64, None); places.iter().flatten().max().map_or(0, |last| last + 2)];
    let heaviest_before = |best: &[(u64, Option<usize>)], place: usize| {
        let nodes = std::iter::successors(Some(place), |node| (*node > 0).then(|| node & (node - 1)));
        nodes.map(|node| best[node]).max().unwrap_or_default()
    };
    let mut previous = vec![None; places.len()];
    for (item, place) in places.iter().enumerate().filter_map(|(item, place)| Some((item, (*place)?))) {
        let (total, last) = heaviest_before(&best, place);
        previous[item] = last;
        let (run, mut node) = ((total + weight(item) as u64, Some(item)), place + 1);
        while node < best.len() {
            best[node] = best[node].max(run);
            node += node & node.wrapping_neg();
        }
    }
    let mut moved: Vec<_> = places.iter().map(Option::is_some).collect();
    let last = heaviest_before(&best, best.len() - 1).1;
    std::iter::successors(last, |item| previous[*item]).for_each(|item| moved[item] = false);
    moved
}
