//! Playing a scene twice: once unbroken, and once with things done to it that must make no difference.

use std::rc::Rc;

use beatwright_plugin::time::Micros;
use beatwright_project::{Project, SaveData};
use beatwright_runtime::{Game, Outside, Registry, Setup, StepInput, time_of_step};

use super::difference::Observation;
use super::random_player::RandomPlayer;
use super::supervisor::note_progress;

/// Long enough to start, to be pressed and to draw.
const BRIEF_STEPS: usize = 12;

/// A scene to play.
pub struct Stage<'a> {
    pub title: &'a str,
    pub project: &'a mut Project,
    /// Its path, or empty for the project's first.
    pub scene: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Player {
    Perfect,
    Random,
}

/// What is done after each step.
#[derive(Clone, Copy)]
enum Disturbance {
    Rebuild,
    Prepare,
    Draw,
    Plan,
}

impl Disturbance {
    /// Rebuilding comes first, since it would wipe out what the others leave in a cache.
    const ALL: [Self; 4] = [Self::Rebuild, Self::Prepare, Self::Draw, Self::Plan];

    fn apply(self, game: &mut Game, outside: &mut Outside<'_>) {
        match self {
            Self::Rebuild => game.seek(game.steps(), outside),
            Self::Prepare => game.prepare_again(outside),
            Self::Draw => drop(game.draw(game.times().now + Micros::from_millis(8), outside)),
            Self::Plan => game.plan_in_vain(outside),
        }
    }
}

/// Each way of breaking the rules, with the run that shows it. Each would also fail the runs below it.
const DIAGNOSES: [(&[Disturbance], &str); 6] = [
    (&[], "two runs with the same input differ: it depends on a static, a clock, chance or a hash map's order"),
    (&[Disturbance::Draw], "drawing once more changes the game: draw must change nothing"),
    (&[Disturbance::Plan], "planning once more changes the game: plan must change nothing"),
    (&[Disturbance::Prepare], "preparing once more changes the game: with nothing new, prepare must change nothing"),
    (
        &[Disturbance::Rebuild],
        "saving, rebuilding and restoring changes the game: some state is not saved, as in a cache",
    ),
    (&Disturbance::ALL, "rebuilding, then preparing, drawing and planning once more, changes the game"),
];

pub struct Trials {
    pub registry: Rc<Registry>,
    pub steps: usize,
    pub seed: u64,
}

impl Trials {
    /// Plays a scene with each player, and says how the first to break a rule did.
    pub fn all(&self, stage: &mut Stage<'_>) -> Result<(), String> {
        for player in [Player::Perfect, Player::Random] {
            let with_player = |fault| format!("with {}, {fault}", self.name_of(player));
            let mut unbroken = Vec::with_capacity(self.steps);
            let mut keep = |_, seen, _: &Game| {
                unbroken.push(seen);
                Ok(())
            };
            self.play(stage, player, self.steps, &[], &mut keep).map_err(with_player)?;
            let mut compare = |disturbances: &[Disturbance]| {
                self.play(stage, player, self.steps, disturbances, &mut |step, seen, game| {
                    unbroken[step].compare(&seen, game)
                })
            };
            // A sound plugin needs one more run. Only a faulty one needs the others, to tell why.
            if let Err(together) = compare(&Disturbance::ALL) {
                let diagnose = |(disturbances, cause): &(&[Disturbance], &str)| {
                    Some(format!("{cause}\n{}", compare(disturbances).err()?))
                };
                return Err(with_player(
                    DIAGNOSES.iter().find_map(diagnose).unwrap_or_else(|| format!("{}\n{together}", DIAGNOSES[0].1)),
                ));
            }
        }
        Ok(())
    }

    /// Plays a few steps, and says what broke down in them.
    pub fn briefly(&self, stage: &mut Stage<'_>) -> Result<(), String> {
        let mut components = stage
            .project
            .scene(stage.scene)
            .into_iter()
            .flat_map(|scene| &scene.entities)
            .flat_map(|entity| &entity.components);
        if let Some(cause) = components.find_map(|component| component.withheld.clone()) {
            return Err(cause);
        }
        self.play(stage, Player::Random, BRIEF_STEPS, &[Disturbance::Plan], &mut |_, _, _| Ok(()))
    }

    fn name_of(&self, player: Player) -> String {
        if player == Player::Perfect { "autoplay".into() } else { format!("random presses (seed {})", self.seed) }
    }

    /// Gives `judge` what there is to see after each step, until it objects or a component breaks down.
    fn play(
        &self,
        stage: &mut Stage<'_>,
        player: Player,
        steps: usize,
        disturbances: &[Disturbance],
        judge: &mut dyn FnMut(usize, Observation, &Game) -> Result<(), String>,
    ) -> Result<(), String> {
        let activity = format!("{}, with {}", stage.title, self.name_of(player));
        note_progress(&format!("{activity}, before step 1"));
        let outside = &mut Outside { project: stage.project, saves: &mut SaveData::default() };
        let mut game = Game::new(Rc::clone(&self.registry), Setup { scene: stage.scene.into(), ..Setup::default() });
        game.autoplay = player == Player::Perfect;
        if disturbances.iter().any(|disturbance| matches!(disturbance, Disturbance::Rebuild)) {
            game.keep_snapshots_every(1);
        }
        game.follow(outside);
        let (mut random, mut components) = (RandomPlayer::new(self.seed), game.component_states());
        for step in 0..steps {
            note_progress(&format!("{activity}, in step {}", step + 1));
            let (now, earlier_messages) = (time_of_step(step), game.log().messages.len());
            let deeds = if player == Player::Random { random.play(&mut game, &components, now) } else { Vec::new() };
            game.step(outside, StepInput { input_until: now, schedulable: now, resumed: false, deeds });
            game.follow(outside);
            disturbances.iter().for_each(|disturbance| disturbance.apply(&mut game, outside));
            let seen = Observation::of(&mut game, earlier_messages, outside);
            let in_step = |fault| format!("in step {} ({:.2} s): {fault}", step + 1, now.seconds());
            seen.check(&game).map_err(in_step)?;
            components.clone_from(&seen.components);
            judge(step, seen, &game).map_err(in_step)?;
        }
        Ok(())
    }
}
