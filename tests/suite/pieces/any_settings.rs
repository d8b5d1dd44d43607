//! Pieces with settings picked by chance, and a player who presses anything.

use beatwright_plugin::{FieldInfo, FieldKind};
use beatwright_tests::program::plugins;
use fastrand::Rng;

use super::{Twins, entity};

const PIECES: [&str; 15] = [
    "basics.background_music",
    "basics.button",
    "basics.choice",
    "basics.hazard",
    "basics.health",
    "basics.hearts",
    "basics.mover",
    "basics.panel",
    "basics.shooter",
    "basics.sound",
    "basics.spawner",
    "basics.switch",
    "basics.trigger",
    "basics.weapon",
    "rhythm.song_select",
];
const ENTITIES: usize = 6;

fn one_of<T: Copy>(options: &[T], chance: &mut Rng) -> T {
    options[chance.usize(..options.len())]
}

/// A value as a scene file has it, often one at the edge of what the setting allows.
fn value_for(field: &FieldInfo, chance: &mut Rng) -> Option<String> {
    let number = |numbers: &[f64], chance: &mut Rng| {
        one_of(numbers, chance).clamp(field.min.unwrap_or(f64::MIN), field.max.unwrap_or(f64::MAX))
    };
    let any = [-3.0, 0.0, 0.05, 0.5, 2.0, 1000.0];
    Some(match field.kind {
        FieldKind::Bool => chance.bool().to_string(),
        FieldKind::Integer => number(&[0.0, 1.0, 3.0], chance).to_string(),
        FieldKind::Number => number(&any, chance).to_string(),
        FieldKind::Vec2 => format!("[{}, {}]", number(&any, chance), number(&any, chance)),
        FieldKind::Choice => format!("'{}'", field.options[chance.usize(..field.options.len())]),
        FieldKind::Entity => format!("'E{}'", chance.usize(..ENTITIES)),
        FieldKind::Sound => one_of(&["'Blip.tune'", "'Drums.tune'", "''"], chance).into(),
        FieldKind::SentMessage | FieldKind::HeardMessage => one_of(&["'A'", "'B'", "'Died'"], chance).into(),
        FieldKind::Action => one_of(&["'Fire'", "'Damage'", "'Play'", "'Stop'", "'Revive'", "'Focus'"], chance).into(),
        _ => return None,
    })
}

#[test]
fn no_settings_and_no_presses_break_a_piece_or_its_rewinding() {
    let registry = plugins();
    for seed in 0..12 {
        let chance = &mut Rng::with_seed(seed);
        let component = |key: &&'static str, chance: &mut Rng| {
            let kind = registry.kinds().iter().find(|kind| kind.key == *key).expect("it is a piece");
            let lines = kind.info.settings.iter().filter_map(|field| {
                // Spawners that copy each other's entities would fill the scene, and take minutes.
                let value = if field.key == "most_alive" {
                    "1".into()
                } else {
                    value_for(field, chance).filter(|_| chance.bool())?
                };
                Some(format!("{} = {}", field.key, if field.list { format!("[{value}]") } else { value }))
            });
            (*key, lines.collect::<Vec<_>>().join("; "))
        };
        let entities: Vec<_> = (0..ENTITIES)
            .map(|number| {
                let components: Vec<_> =
                    chance.choose_multiple(PIECES.iter(), 3).into_iter().map(|key| component(key, chance)).collect();
                let components: Vec<_> = components.iter().map(|(key, settings)| (*key, settings.as_str())).collect();
                let parent = if number > 0 && chance.bool() {
                    format!("parent = 'E{}'", chance.usize(..number))
                } else {
                    String::new()
                };
                let own = format!(
                    "position = [{}, 0]; scale = [{}, 1]; {parent}",
                    chance.i32(-1..2),
                    one_of(&[1, 1, 0, -2], chance)
                );
                entity(&format!("E{number}"), &own, &components)
            })
            .collect();
        println!("seed {seed}");
        let mut game = Twins::new(&entities, &[]);
        for _ in 0..6 {
            match one_of(&["Enter", "J", "S", "ArrowLeft", "Escape", "Pad A", "click"], chance) {
                "click" => game.click(chance.u32(..2), chance.f32() * 4.0 - 2.0, 0.0),
                control => game.tap(&[control]),
            }
        }
        assert!(game.problems().iter().all(|problem| !problem.contains("broke down")), "{:?}", game.problems());
    }
}
