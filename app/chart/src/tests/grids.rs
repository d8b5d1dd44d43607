use proptest::prelude::*;

use super::*;
use crate::Snap;
use crate::transform::{mirror, resnap, shift, stretch};

#[test]
fn snaps_are_named_as_note_values() {
    let names = ["1/4", "1/8", "1/8 triplets", "1/16", "1/16 triplets", "1/32", "1/32 triplets", "1/64"];
    assert_eq!(Snap::COMMON.map(|snap| snap.to_string()), names);
    for snap in (1..=192).filter_map(Snap::per_beat) {
        assert_eq!(snap.to_string().parse(), Ok(snap));
    }
    let divisions = |text: &str| text.parse().ok().map(Snap::divisions);
    assert_eq!(["5 a beat", "1/20", " 1 / 8 Triplet", "1/12"].map(divisions), [5, 5, 3, 3].map(Some));
    assert_eq!(
        ["", "4", "1/0", "1/3", "1/4 triplets", "193 a beat", "1/4294967288 triplets"].map(divisions),
        [None; 7]
    );
}

#[test]
fn a_coarser_grid_has_only_lines_of_the_finer() {
    let coarsened = |least| Snap::per_beat(12).unwrap().coarsened(least).divisions();
    assert_eq!([0.0, 0.1, 0.2, 0.25, 0.3, 9.0, f64::NAN].map(coarsened), [12, 6, 4, 4, 3, 1, 1]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_next_lines_are_strictly_beyond(divisions in 1..=192_u32, above in -999..999_i64, below in 1..13_i64) {
        let (snap, beat) = (Snap::per_beat(divisions).unwrap(), Fraction::new(above, below).unwrap());
        let (before, after) = (snap.before(beat), snap.after(beat));
        prop_assert!(before < beat && beat < after);
        prop_assert!(snap.after(before) >= beat && snap.before(after) <= beat);
        prop_assert_eq!(after.checked_sub(snap.before(after)), Some(snap.step()));
        prop_assert_eq!(snap.nearest(after.to_f64() - 0.4 * snap.step().to_f64()), after);
    }
}

#[test]
fn transforms_are_exact_and_keep_the_order() {
    let notes = [hold("5", 1, "0.1"), tap("4 1/3", 3)];
    assert_eq!(mirror(&notes, 4).unwrap(), [hold("5", 4, "0.1"), tap("4 1/3", 2)]);
    assert_eq!(shift(&notes, beats("-1/3"), 1).unwrap(), [hold("4 2/3", 2, "0.1"), tap("4", 4)]);
    assert_eq!(stretch(&notes, beats("3")).unwrap(), [hold("6 1/3", 1, "0.3"), tap("4 1/3", 3)]);
    assert_eq!(resnap(&notes, Snap::default()).unwrap(), [hold("5", 1, "0.25"), tap("4.25", 3)]);
    let (huge, none) = (Fraction::from(i64::MAX), Fraction::ZERO);
    let refused =
        [mirror(&notes, 2), shift(&notes, beats("-5"), 0), shift(&notes, none, i64::MAX), stretch(&notes, huge)];
    assert_eq!(refused, [const { None }; 4]);
    assert!(Snap::default().after(huge) >= huge && Snap::default().nearest(f64::INFINITY) > none);
}
