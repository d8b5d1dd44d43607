//! What a table's file has around its columns and its rows, merged line by line.

use similar::{MergeResolution, TextMerge};

use super::Marked;
use crate::compare::{Listing, Version};

/// Begins a line that stands for all the columns or all the rows. TOML cannot hold it.
const GAP: char = '\0';

/// Which records belong in a gap, and how they are written.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub key: &'static str,
    pub has_sections: bool,
}

/// A version's text with a gap for each of its listings. `None` if their records are mixed with other sections.
pub(super) fn frame_of(version: &Version<'_>) -> Option<String> {
    let mut listings = [("columns", &version.columns), ("rows", &version.rows)];
    listings.sort_by_key(|(_, listing)| listing.region.start);
    let (text, mut frame, mut done) = (version.table.text(), String::new(), 0);
    for (key, Listing { region, has_sections, is_tangled, .. }) in listings {
        frame += text.get(done..region.start).filter(|_| !is_tangled)?;
        frame += &format!("{GAP}{key} {has_sections}\n");
        done = region.end;
    }
    Some(frame + &text[done..])
}

/// The merged frame, with `fill` called for each gap.
pub(super) fn merge(ancestor: Option<&str>, sides: [&str; 2], fill: impl Fn(Gap, &mut Marked)) -> Marked {
    let write = |frame: &str, marked: &mut Marked| {
        let mut parts = frame.split(GAP);
        marked.agreed().extend(parts.next());
        for (gap, text) in parts.filter_map(|part| part.split_once('\n')) {
            let key = if gap.starts_with("rows") { "rows" } else { "columns" };
            fill(Gap { key, has_sections: gap.ends_with("true") }, marked);
            marked.agreed().push_str(text);
        }
    };
    let lines = sides.map(|side| side.split_inclusive('\n').collect::<Vec<_>>());
    // Two files that were added apart have in common what the template gave them.
    let common = || lines[0].iter().copied().filter(|line| lines[1].contains(line)).collect();
    let ancestor: String = ancestor.map_or_else(common, str::to_owned);
    let (mut marked, mut frames) = (Marked::default(), [String::new(), String::new()]);
    for region in TextMerge::from_lines(&ancestor, sides[0], sides[1]).regions() {
        let parts = [lines[0][region.ours_range()].concat(), lines[1][region.theirs_range()].concat()];
        for (side, frame) in frames.iter_mut().enumerate() {
            let taken =
                if region.is_conflict() { side } else { (region.resolution() == MergeResolution::Theirs).into() };
            *frame += &parts[taken];
        }
    }
    if frames[0] == frames[1] && frames[0].matches(GAP).count() == 2 {
        write(&frames[0], &mut marked);
        return marked;
    }
    // Lines that were moved on both sides can leave a frame with a list too many or too few.
    let whole = super::Side::BOTH.map(|side| {
        let (frame, mut marked) = (&frames[side as usize], Marked::default());
        write(if frame.matches(GAP).count() == 2 { frame } else { sides[side as usize] }, &mut marked);
        marked.side(side)
    });
    Marked::between([&whole[0], &whole[1]], |_| "both sides changed these lines".into())
}
