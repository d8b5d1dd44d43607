//! The lengths, in points, that line widgets up with each other.

/// The height of a row, field or button.
pub const ROW: f32 = 24.0;
/// The height of a toolbar, tab strip or section header.
pub const BAR: f32 = 32.0;
/// Between a panel's edge and its contents. Rows and sections bring their own, so a panel needs no margin.
pub const PADDING: f32 = 12.0;
/// Between a field's or cell's edge and its text.
pub const INSET: f32 = 8.0;
/// Between neighbouring controls.
pub const GAP: f32 = 4.0;
/// The width and height of an icon.
pub const ICON: f32 = 16.0;
/// The corner radius of a control.
pub const RADIUS: f32 = 5.0;
/// The corner radius of a card, menu or dialog.
pub const LARGE_RADIUS: f32 = 8.0;
