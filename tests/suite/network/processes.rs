//! Real programs that play a song together over a slow stretch of loopback.
