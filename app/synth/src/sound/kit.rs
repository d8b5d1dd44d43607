//! What each drum is made of.

use super::drum::{Drum, Noise, Skin};

pub(super) const KICK: Drum = Drum {
    skin: Some(Skin {
        level: 0.42,
        start_hz: 230.0,
        end_hz: 55.0,
        glide_seconds: 0.017,
        decay_seconds: 0.06,
        drive: 2.2,
    }),
    noise: Noise { level: 0.22, band_hz: (1200.0, 6000.0), decay_seconds: 0.005, width: 0.0, early_bursts: 0 },
};

pub(super) const SNARE: Drum = Drum {
    skin: Some(Skin {
        level: 0.19,
        start_hz: 330.0,
        end_hz: 196.0,
        glide_seconds: 0.008,
        decay_seconds: 0.035,
        drive: 1.5,
    }),
    noise: Noise { level: 0.3, band_hz: (800.0, 7500.0), decay_seconds: 0.055, width: 0.25, early_bursts: 0 },
};

pub(super) const CLAP: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.38, band_hz: (950.0, 3200.0), decay_seconds: 0.05, width: 0.6, early_bursts: 2 },
};

pub(super) const HAT: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.15, band_hz: (7000.0, 13_000.0), decay_seconds: 0.017, width: 0.2, early_bursts: 0 },
};

pub(super) const OPEN_HAT: Drum = Drum { skin: None, noise: Noise { level: 0.085, decay_seconds: 0.085, ..HAT.noise } };

pub(super) const TOM: Drum = Drum {
    skin: Some(Skin {
        level: 0.28,
        start_hz: 220.0,
        end_hz: 131.0,
        glide_seconds: 0.035,
        decay_seconds: 0.08,
        drive: 1.4,
    }),
    noise: Noise { level: 0.16, band_hz: (500.0, 4000.0), decay_seconds: 0.015, width: 0.0, early_bursts: 0 },
};

pub(super) const CRASH: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.085, band_hz: (4000.0, 11_000.0), decay_seconds: 0.4, width: 0.8, early_bursts: 0 },
};

pub(super) const DEEP_KICK: Drum = Drum {
    skin: Some(Skin {
        level: 0.42,
        start_hz: 150.0,
        end_hz: 52.0,
        glide_seconds: 0.02,
        decay_seconds: 0.085,
        drive: 1.7,
    }),
    noise: Noise { level: 0.14, band_hz: (500.0, 2400.0), ..KICK.noise },
};

pub(super) const CHIP_KICK: Drum = Drum {
    skin: Some(Skin {
        level: 0.3,
        start_hz: 420.0,
        end_hz: 50.0,
        glide_seconds: 0.018,
        decay_seconds: 0.03,
        drive: 6.0,
    }),
    noise: Noise { level: 0.14, ..KICK.noise },
};

pub(super) const BIG_SNARE: Drum = Drum {
    skin: Some(Skin {
        level: 0.22,
        start_hz: 290.0,
        end_hz: 172.0,
        glide_seconds: 0.012,
        decay_seconds: 0.05,
        drive: 1.8,
    }),
    noise: Noise { level: 0.25, band_hz: (600.0, 6500.0), decay_seconds: 0.1, width: 0.55, early_bursts: 0 },
};

pub(super) const CHIP_SNARE: Drum = Drum {
    skin: Some(Skin {
        level: 0.11,
        start_hz: 520.0,
        end_hz: 200.0,
        glide_seconds: 0.012,
        decay_seconds: 0.015,
        drive: 6.0,
    }),
    noise: Noise { level: 0.24, band_hz: (400.0, 9000.0), decay_seconds: 0.05, width: 0.0, early_bursts: 0 },
};

pub(super) const RIM: Drum = Drum {
    skin: Some(Skin {
        level: 0.2,
        start_hz: 900.0,
        end_hz: 430.0,
        glide_seconds: 0.002,
        decay_seconds: 0.014,
        drive: 3.0,
    }),
    noise: Noise { level: 0.33, band_hz: (1400.0, 5000.0), decay_seconds: 0.022, width: 0.15, early_bursts: 0 },
};

pub(super) const SHAKER: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.08, band_hz: (4800.0, 9000.0), decay_seconds: 0.022, width: 0.4, early_bursts: 1 },
};

pub(super) const RIDE: Drum = Drum {
    skin: Some(Skin {
        level: 0.004,
        start_hz: 3170.0,
        end_hz: 3150.0,
        glide_seconds: 0.01,
        decay_seconds: 0.1,
        drive: 1.0,
    }),
    noise: Noise { level: 0.055, band_hz: (5500.0, 11_000.0), decay_seconds: 0.17, width: 0.35, early_bursts: 0 },
};

pub(super) const BOOM: Drum = Drum {
    skin: Some(Skin { level: 0.17, start_hz: 90.0, end_hz: 34.0, glide_seconds: 0.2, decay_seconds: 0.25, drive: 1.3 }),
    noise: Noise { level: 0.25, band_hz: (120.0, 1100.0), decay_seconds: 0.25, width: 0.7, early_bursts: 0 },
};

/// A bubble rings higher as it nears the surface.
pub(super) const DROP: Drum = Drum {
    skin: Some(Skin {
        level: 0.12,
        start_hz: 620.0,
        end_hz: 1900.0,
        glide_seconds: 0.07,
        decay_seconds: 0.018,
        drive: 1.0,
    }),
    noise: Noise { level: 0.05, band_hz: (1500.0, 6000.0), decay_seconds: 0.004, width: 0.3, early_bursts: 0 },
};
