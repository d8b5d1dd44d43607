//! Tempo detection.
