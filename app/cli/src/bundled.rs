//! The plugins that come with Beatwright, as they are linked into its programs.

use beatwright_plugin::abi::Exported;

/// Each with its crate's name.
pub(crate) fn plugins() -> Vec<(&'static str, Exported)> {
    vec![
        ("beatwright_actions", beatwright_actions::plugin()),
        ("beatwright_adaptive_audio", beatwright_adaptive_audio::plugin()),
        ("beatwright_basics", beatwright_basics::plugin()),
        ("beatwright_beat_grid", beatwright_beat_grid::plugin()),
        ("beatwright_level_events", beatwright_level_events::plugin()),
        ("beatwright_network", beatwright_network::plugin()),
        ("beatwright_rhythm", beatwright_rhythm::plugin()),
        ("beatwright_scripting", beatwright_scripting::plugin()),
    ]
}
