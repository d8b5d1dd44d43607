//! The real program in a real window, with real keys and real sound output.
