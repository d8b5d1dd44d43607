//! Menus, pausing and calibration.
