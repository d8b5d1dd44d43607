//! Music rendered from text recipes.
