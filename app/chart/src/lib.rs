//! Editing charts: notes, grids, takes and tempo maps.
