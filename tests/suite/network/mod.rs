//! Network play: whole games on a simulated network, the host's rules, and real sockets on loopback.

mod refusals;
mod rejoining;
mod sockets;
mod songs;
mod versus;

use std::rc::Rc;
use std::sync::Arc;

use beatwright_net::Station;
use beatwright_plugin::Value;
use beatwright_project::{Files, MemoryFiles, PlayerSetting};
use beatwright_runtime::{Deed, Registry};
use beatwright_tests::network::{Ether, EtherSockets};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::Simulation;
use beatwright_time::Micros;

use crate::engine::stage::{self, LANES, entity};

/// At 120 BPM, in a song of six seconds: a tap at 1 s, a chord at 2 s, a hold from 3 s to 4 s and a tap at 5 s.
pub const NOTES: [&str; 5] = [
    "Beat = 2, Lane = 1",
    "Beat = 4, Lane = 2",
    "Beat = 4, Lane = 3",
    "Beat = 6, Lane = 4, Hold = 2",
    "Beat = 10, Lane = 1",
];
const PRESSES: [(&str, f64, f64); 5] =
    [("D", 1.0, 1.05), ("F", 2.0, 2.05), ("J", 2.0, 2.05), ("K", 3.0, 4.0), ("D", 5.0, 5.05)];
pub const FULL_SCORE: i64 = 6 * 300;

/// A game that starts in a lobby. `more` is added to the scene with the song.
pub fn files(notes: &[&str], more: &str) -> Arc<MemoryFiles> {
    let pause =
        entity("pause", "basics.panel", "toggle_action = 'Pause'\npauses_game = true\nopen_message = ['Interrupted']");
    let pieces = [
        entity("board", "network.scoreboard", ""),
        entity("lobby", "network.lobby", ""),
        format!("[entities.pause]\nhidden = true\n{pause}"),
        entity("restart", "basics.trigger", "action = 'Restart'"),
        entity("to-lobby", "basics.trigger", "action = 'Load Scene'\nscene = 'Lobby'"),
    ];
    let files = stage::files(notes, &(pieces.concat() + more));
    let lobby = [
        entity("host", "network.host", "address = '127.0.0.1'\nplayer_name = 'Host'"),
        entity("join", "network.join", "name_field = 'name'"),
        entity("name", "basics.text_field", ""),
        entity("lobby", "network.lobby", "scene = 'Play'"),
    ];
    files.write("Scenes/Lobby.scene", format!("format = 1\n{}", lobby.concat()).as_bytes()).unwrap();
    files.write("beatwright.toml", b"format = 1\nfirst_scene = 'Lobby'\n").unwrap();
    files
}

struct Machine {
    game: Simulation,
    sockets: EtherSockets,
    /// It takes no frames until then.
    stalled_until: Micros,
}

/// Machines that share a network and a clock. The first hosts.
struct Table {
    ether: Ether,
    registry: Rc<Registry>,
    machines: Vec<Machine>,
    now: Micros,
}

impl Table {
    /// With nobody at it yet, and 150 ms of delay each way.
    fn empty(registry: Rc<Registry>) -> Self {
        Self { ether: Ether::with_delay(150), registry, machines: Vec::new(), now: Micros::ZERO }
    }

    /// A host and some guests in the lobby, each with a project of their own.
    fn of(guests: &[&str], files: impl Fn() -> Arc<MemoryFiles>) -> Self {
        let mut table = Self::empty(shared_plugins());
        table.open(guests, files);
        table
    }

    fn open(&mut self, guests: &[&str], files: impl Fn() -> Arc<MemoryFiles>) {
        self.add(files());
        self.act(0, "host", "Host", "");
        guests.iter().for_each(|name| _ = self.join(name, files()));
        self.wait(0.5);
    }

    fn add(&mut self, files: Arc<MemoryFiles>) -> usize {
        let (mut game, sockets) =
            (Simulation::with_plugins(Rc::clone(&self.registry), files, &[]), self.ether.sockets());
        game.playback.use_link(Box::new(Station::new(sockets.clone())));
        game.start_at(self.now.seconds());
        self.machines.push(Machine { game, sockets, stalled_until: Micros::ZERO });
        self.wait(0.05);
        self.machines.len() - 1
    }

    fn join(&mut self, name: &str, files: Arc<MemoryFiles>) -> usize {
        let (machine, code) = (self.add(files), self.says(0, "lobby", "Code"));
        self.act(machine, "name", "Set", name);
        self.act(machine, "join", "Join", &code);
        self.wait(0.6);
        machine
    }

    fn wait(&mut self, seconds: f64) {
        let end = self.now + Micros::from_seconds(seconds);
        while self.now < end {
            self.now += Micros::from_frames(1, 60);
            self.ether.set_time(self.now);
            let awake = self.machines.iter_mut().filter(|machine| machine.stalled_until <= self.now);
            awake.for_each(|machine| machine.game.frame_at(self.now));
        }
    }

    fn wait_until(&mut self, moment: f64) {
        self.wait(moment - self.now.seconds());
    }

    fn game(&mut self, machine: usize) -> &mut Simulation {
        &mut self.machines[machine].game
    }

    fn act(&mut self, machine: usize, entity: &str, action: &str, argument: &str) {
        let now = self.now.seconds();
        self.game(machine).at(now, Deed::action(entity, action, argument.into()));
        self.wait(0.06);
    }

    fn says(&self, machine: usize, entity: &str, output: &str) -> String {
        self.machines[machine].game.output(entity, output).to_string()
    }

    /// The moment on the table's clock at which position 0 of a machine's music reaches its speakers.
    fn song_start(&self, machine: usize) -> f64 {
        let playback = &self.machines[machine].game.playback;
        assert!(playback.game.music().playing, "machine {machine} plays no music");
        self.now.seconds() - playback.game.music().position_at(playback.now()).seconds()
    }

    /// Has the host start the song, and gives the moment of its position 0, which is still ahead.
    fn start(&mut self) -> f64 {
        self.act(0, "lobby", "Start", "");
        self.wait(1.0);
        self.song_start(0)
    }

    /// Has a player press some of the notes, so many milliseconds after they reach the speakers.
    fn play(&mut self, machine: usize, start: f64, presses: &[(&str, f64, f64)], late: f64) {
        let start = start + late / 1000.0;
        presses.iter().for_each(|(key, down, up)| self.game(machine).press(key, start + down, start + up));
    }

    fn set_offset(&mut self, machine: usize, millis: f64) {
        self.game(machine).saves.set_setting(PlayerSetting::AudioOffset, millis);
    }

    /// A machine's scoreboard, from the top.
    fn board(&self, machine: usize) -> Vec<(String, i64)> {
        let game = &self.machines[machine].game;
        let Value::List(names) = game.output("board", "Ranking") else { panic!("the ranking is a list") };
        names.iter().map(|name| (name.to_string(), game.number("board", &format!("Score:{name}")) as i64)).collect()
    }

    #[track_caller]
    fn assert_boards(&self, machines: &[usize], expected: &[(&str, i64)]) {
        let expected: Vec<_> = expected.iter().map(|(name, score)| ((*name).to_owned(), *score)).collect();
        machines.iter().for_each(|&machine| assert_eq!(self.board(machine), expected, "on machine {machine}"));
    }

    fn own_score(&self, machine: usize) -> i64 {
        self.machines[machine].game.number(LANES, "Score") as i64
    }
}
