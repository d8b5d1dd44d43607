//! A virtual desktop with real keys and real sound output.
