//! Files that a merge has left with conflict markers.
