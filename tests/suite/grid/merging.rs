//! Two people's painting, in real git.

use super::*;
use crate::teams::repository::Repository;

/// The first level after some strokes.
fn painted(strokes: &[(&str, &[(i32, i32)])]) -> String {
    let mut studio = studio(&[]);
    strokes.iter().for_each(|(kind, tiles)| paint(&mut studio, kind, tiles));
    studio.file(CELLAR)
}

fn merge(has_drivers: bool, ours: &str, theirs: &str) -> (i32, String) {
    let repository = Repository::new(has_drivers, &[(CELLAR, &template_file(CELLAR))]);
    (repository.merge(CELLAR, ours, theirs).status, repository.read(CELLAR))
}

#[test]
fn plain_git_merges_painting_in_one_row_and_new_ground_on_two_sides() {
    let ours: [(_, &[_]); 2] = [("Coin", &[(-6, 0), (-4, 0)]), ("Floor", &[(10, 1), (13, 1), (13, 2)])];
    let theirs: [(_, &[_]); 2] = [("Bat", &[(-2, 0)]), ("Floor", &[(-10, -1), (-12, -1), (-12, -6)])];
    assert_eq!(merge(false, &painted(&ours), &painted(&theirs)), (0, painted(&[ours, theirs].concat())));
}

#[test]
fn the_driver_merges_neighbouring_tiles_and_names_the_one_that_both_have_painted() {
    let ours = painted(&[("Coin", &[(-6, 0)]), ("Floor", &[(0, 5), (2, 5)])]);
    let (status, merged) = merge(true, &ours, &painted(&[("Bat", &[(-5, 0)]), ("Floor", &[(2, 5), (4, 5)])]));
    assert_eq!((status, tile_at(&merged, -6, 0), tile_at(&merged, -5, 0)), (0, "Coin", "Bat"));
    assert_eq!(merged.matches(", Y = 5, Tile = \"Floor\"").count(), 5);
    let (status, merged) = merge(true, &ours, &painted(&[("Bat", &[(-6, 0)]), ("Wall", &[(1, 5)])]));
    let conflicts: Vec<_> = merged.lines().filter(|line| line.starts_with("<<<<<<<")).collect();
    assert!(status != 0 && conflicts.len() == 2, "{merged}");
    assert!(conflicts[0].contains("Tile -6, 0") && conflicts[1].contains("Tile 1, 5"), "{conflicts:?}");
}
