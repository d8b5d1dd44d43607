//! Working out which events each object has. Objects that the same targets take in share one set of lists.

use std::sync::Arc;

use beatwright_plugin::end_slice;
use foldhash::HashMap;

use super::cast::{Cast, Object};
use super::lists::{Track, tracks_of};
use super::{Pace, Show};
use crate::event::Event;
use crate::reading::VIEW;

/// Some 320 MB.
const MOST_LISTED: usize = 5_000_000;
const MOST_MATCHES: usize = 20_000_000;

/// The objects that have the same events.
pub struct Group {
    /// The targets that take them in, in the order of their numbers.
    targets: Vec<u32>,
    pub members: Vec<Object>,
    pub tracks: Arc<[Track]>,
}

/// What is known of one target.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub events: usize,
    /// Whether it has gained or lost an event since the earlier show.
    pub has_changed: bool,
    /// Which of the targets in its cell takes in no object, if any does.
    pub in_vain: Option<usize>,
}

/// For each object, the targets that take it in.
async fn match_targets(show: &Show, cast: &Cast, tallies: &mut [Tally]) -> Result<Vec<Vec<u32>>, String> {
    let (mut targets_of, mut matches, mut pace) = (vec![Vec::new(); cast.objects.len()], 0, Pace::default());
    targets_of[0].extend((tallies[VIEW as usize].events > 0).then_some(VIEW));
    for (tally, number) in tallies.iter_mut().zip(0..).filter(|(tally, _)| tally.events > 0) {
        for (position, target) in show.words.targets.get(number).iter().enumerate() {
            let matching = cast.matching(target);
            tally.in_vain = tally.in_vain.or(matching.is_empty().then_some(position));
            matches += matching.len();
            if matches > MOST_MATCHES {
                return Err(format!("its different targets take in more than {MOST_MATCHES} objects between them"));
            }
            for &(_, object) in matching {
                let targets = &mut targets_of[object as usize];
                targets.extend((targets.last() != Some(&number)).then_some(number));
            }
            pace.after(matching.len() + 20).await;
        }
    }
    Ok(targets_of)
}

/// The groups, in the order of their first members, or which limit they are past. Lists are worked out only for those
/// that are new, or of which a target has changed.
pub async fn regroup(show: &Show, cast: &Cast, tallies: &mut [Tally], earlier: &[Group]) -> Result<Vec<Group>, String> {
    let (targets_of, mut pace) = (match_targets(show, cast, tallies).await?, Pace::default());
    let (mut found, mut positions) = (Vec::<(&[u32], Vec<Object>)>::new(), HashMap::default());
    for (targets, &object) in targets_of.iter().zip(&cast.objects).filter(|(targets, _)| !targets.is_empty()) {
        let position = *positions.entry(targets).or_insert(found.len());
        found.extend((position == found.len()).then(|| (targets.as_slice(), Vec::new())));
        found[position].1.push(object);
        pace.after(targets.len() + 10).await;
    }
    let tallied = |targets: &[u32]| targets.iter().map(|&target| tallies[target as usize].events).sum::<usize>();
    let listed: usize = found.iter().map(|(targets, _)| tallied(targets)).sum();
    if listed > MOST_LISTED {
        return Err(format!("its objects' lists would hold {listed} events, and at most {MOST_LISTED} fit"));
    }
    let is_unchanged = |group: &&Group| group.targets.iter().all(|&target| !tallies[target as usize].has_changed);
    let kept: HashMap<_, _> =
        earlier.iter().filter(is_unchanged).map(|group| (&*group.targets, &group.tracks)).collect();
    let mut events_of: Vec<Option<Vec<&Event>>> = vec![None; tallies.len()];
    for &target in found.iter().filter(|(targets, _)| !kept.contains_key(targets)).flat_map(|(targets, _)| *targets) {
        events_of[target as usize].get_or_insert_with(|| Vec::with_capacity(tallies[target as usize].events));
    }
    for rows in show.rows.chunks(Pace::SLICE) {
        for event in rows.iter().filter_map(|row| row.event()) {
            events_of[event.target as usize].iter_mut().for_each(|events| events.push(event));
        }
        end_slice().await;
    }
    let mut groups = Vec::with_capacity(found.len());
    for (targets, members) in found {
        let tracks = match kept.get(targets) {
            Some(&tracks) => Arc::clone(tracks),
            None => {
                pace.after(tallied(targets) * 10).await;
                tracks_of(targets.iter().flat_map(|&target| events_of[target as usize].iter().flatten().copied()))
                    .into()
            }
        };
        groups.push(Group { targets: targets.to_vec(), members, tracks });
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use beatwright_plugin::EntityId;

    use super::*;
    use crate::event::{Amount, Property};
    use crate::reading::Row;
    use crate::{Ease, Id};

    #[test]
    fn only_the_lists_of_a_changed_target_are_worked_out_again() {
        let (mut show, mut cast) = (Show::default(), Cast::of_the_view());
        for number in 1..=4 {
            cast.add(Object { entity: EntityId(number.into()), part: 0 }, vec![Id { name: "A".into(), number }]);
        }
        let targets = ["A 1", "A 2", "A *"].map(|text| show.words.target(text).unwrap());
        let (property, goal) = (Property::Fade, Amount::number(0.5));
        let event = |target| Event { beat: 0.0, length: 0.0, ease: Ease::Linear, target, property, goal, serial: 0 };
        show.rows = targets.map(event).map(Row::Event).into();
        let grouped = |changed: u32, earlier: &[Group]| {
            let tally = |target| Tally {
                events: usize::from(targets.contains(&target)),
                has_changed: target == changed,
                in_vain: None,
            };
            let mut tallies: Vec<_> = (0..show.words.targets.count() as u32).map(tally).collect();
            let mut work = std::pin::pin!(regroup(&show, &cast, &mut tallies, earlier));
            loop {
                if let Poll::Ready(groups) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    return groups.unwrap();
                }
            }
        };
        let first = grouped(VIEW, &[]);
        assert_eq!(Vec::from_iter(first.iter().map(|group| group.members.len())), [1, 1, 2]);
        let are_shared = |later: Vec<Group>| {
            Vec::from_iter(later.iter().zip(&first).map(|(one, other)| Arc::ptr_eq(&one.tracks, &other.tracks)))
        };
        assert_eq!(are_shared(grouped(targets[1], &first)), [true, false, true]);
        assert_eq!(are_shared(grouped(targets[2], &first)), [false; 3]);
    }
}
