//! A component that uses the plugin API on cue, and what its tests share.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::time::SongTime;
use beatwright_plugin::{
    Behavior, ByName, Component, Context, Cue, DrawList, EntityId, PluginBuilder, Pose, Value, Voice, VoiceStart, vec2,
};
use beatwright_project::{Files, MemoryFiles};
use beatwright_runtime::{Game, Log, Playback, Progress, Registry, Replay};
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::Simulation;

use super::stage::{SONG, counting_song};

/// Follows cues such as `30 load Play`: at its thirtieth step, load that scene.
#[derive(Component)]
struct Director {
    #[setting]
    cues: Vec<String>,
    #[setting]
    target: EntityId,
    #[setting(kind = Scene)]
    scene: String,
    #[setting(kind = Offered)]
    mood: String,
    #[output]
    steps: i64,
    #[output]
    spawned: Vec<EntityId>,
    #[output]
    read: String,
    #[output]
    grade: ByName<String>,
    #[state]
    voice: Option<Voice>,
}

impl Director {
    fn follow(&mut self, verb: &str, object: &str, game: &Context<'_>) {
        let number = object.parse().unwrap_or(0.0);
        match verb {
            "load" => game.load_scene(object),
            "quit" => game.quit(),
            "send" => game.send(object, Value::Empty, game.now()),
            "call" => game.call(self.target, object, &Value::Empty),
            "save" => game.save("Kept", object),
            "recall" => self.read = game.saved("Kept").to_string(),
            "cell" => self.read = game.cell("Tuning", object, "speed").to_string(),
            "loop" => {
                game.loop_music(
                    SONG,
                    EntityId::NONE,
                    Cue { from: SongTime::from_seconds(number.into()), ..Cue::now(1.0) },
                );
            }
            "voice" => self.voice = Some(game.start_voice(SONG, VoiceStart::looping())),
            "hush" => game.stop_sound(self.voice.unwrap()),
            "spawn" => {
                self.spawned.push(game.spawn(self.target, EntityId::NONE, vec2(number, 0.0)).unwrap_or_default())
            }
            "flood" => (0..number as u32).for_each(|_| _ = game.spawn(self.target, EntityId::NONE, vec2(0.0, 0.0))),
            "despawn" if self.spawned.is_empty() => game.despawn(self.target),
            "despawn" => game.despawn(self.spawned.remove(0)),
            "move" => game.set_world_position(self.target, vec2(number, 0.0)),
            "turn" => game.set_pose(self.target, Pose { rotation: number, ..game.pose(self.target).unwrap() }),
            unknown => panic!("no cue is called {unknown}"),
        }
    }
}

impl Behavior for Director {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_sound("", SONG);
        game.load_voice("", SONG);
        game.offer("mood", &["Calm".into(), "Wild".into()]);
        self.grade = [("First Light".to_owned(), "S".to_owned())].into_iter().collect();
    }

    fn step(&mut self, game: &Context<'_>) {
        for cue in self.cues.clone() {
            let mut words = cue.splitn(3, ' ');
            if words.next() == Some(&self.steps.to_string()) {
                self.follow(words.next().unwrap(), words.next().unwrap_or_default(), game);
            }
        }
        self.steps += 1;
    }
}

pub fn registry() -> Rc<Registry> {
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Director>().export()));
    Rc::new(registry)
}

/// An entity called `director`. More of its component's settings can follow.
pub fn director(cues: &[&str]) -> String {
    format!("\n[entities.director.components.\"test.director\"]\ncues = {cues:?}\n")
}

/// Scenes by their names and without their first lines, and a counting song of two seconds. The first by name starts.
pub fn project(scenes: &[(&str, &str)]) -> Arc<MemoryFiles> {
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n")]);
    for (name, entities) in scenes {
        files.write(&format!("Scenes/{name}.scene"), format!("format = 1\n{entities}").as_bytes()).unwrap();
    }
    files.write(SONG, &counting_song(2.0)).unwrap();
    Arc::new(files)
}

pub fn directed(scenes: &[(&str, &str)]) -> Simulation {
    let mut game = Simulation::with_plugins(registry(), project(scenes), &[]);
    game.recording = Some(Vec::new());
    game
}

fn state(game: &mut Simulation) -> (String, Vec<Value>, Log, beatwright_plugin::Music) {
    let game = &game.playback.game;
    let outputs = game.entities().flat_map(|(entity, _)| game.outputs_of(entity)).map(|(.., value)| value.clone());
    (game.scene().name().into(), outputs.collect(), game.log().clone(), game.music())
}

/// Plays a game, and asserts that it comes out the same when it is rebuilt after every step, rewound and replayed.
pub fn played_every_way(make: impl Fn() -> Simulation, frames: u32) -> Simulation {
    let (mut unbroken, mut rebuilt) = (make(), make());
    unbroken.playback.game.keep_snapshots_every(7);
    rebuilt.playback.game.keep_snapshots_every(1);
    let (mut states, mut last_picture) = (std::collections::BTreeMap::new(), DrawList::default());
    for frame in 0..=frames {
        [&mut unbroken, &mut rebuilt].into_iter().for_each(|game| game.run_until(f64::from(frame) / 60.0));
        rebuilt.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        last_picture = unbroken.draw();
        assert_eq!((state(&mut rebuilt), &rebuilt.draw()), (state(&mut unbroken), &last_picture), "frame {frame}");
        states.insert(unbroken.playback.game.steps(), state(&mut unbroken));
    }
    let mut random = fastrand::Rng::with_seed(6);
    for steps in (0..20).map(|_| *random.choice(states.keys()).unwrap()) {
        rebuilt.with(|playback, outside| playback.seek(steps, outside));
        assert_eq!(state(&mut rebuilt), states[&steps], "after {steps} steps");
    }
    let replay = Replay::parse("a.replay", &unbroken.playback.game.replay().to_text()).unwrap();
    let mut again = directed(&[("Other", "")]);
    again.playback = Playback::new(Game::from_replay(registry(), replay));
    again.run_until(f64::from(frames) / 60.0 + 1.0);
    assert_eq!((again.playback.progress(), state(&mut again)), (Progress::Ended, state(&mut unbroken)));
    assert_eq!(again.draw().items.len(), last_picture.items.len());
    unbroken
}
