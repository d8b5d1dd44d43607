//! Neon Pulse's versus mode, by what is on the screen.

use beatwright_tests::simulation::files_of;

use super::*;

impl Table {
    fn shows(&mut self, machine: usize, words: &str) -> bool {
        self.game(machine).texts().iter().any(|text| text == words)
    }

    /// Clicks the front-most of these words.
    #[track_caller]
    fn click(&mut self, machine: usize, words: &str) {
        let (list, now) = (self.game(machine).draw(), self.now.seconds());
        let item = list.items.iter().rfind(|item| list.text_of(item) == words);
        let place = item.unwrap_or_else(|| panic!("{words} is not on the screen")).transform.origin;
        self.game(machine).touch(0, place, now + 0.01, now + 0.05);
        self.wait(0.7);
    }

    fn tap(&mut self, machine: usize, key: &str) {
        let now = self.now.seconds();
        self.game(machine).press(key, now + 0.01, now + 0.05);
        self.wait(0.1);
    }

    fn type_text(&mut self, machine: usize, text: &str) {
        let now = self.now.seconds();
        self.game(machine).at(now, Deed::Typed(text.into()));
        self.wait(0.05);
    }

    fn scene(&self, machine: usize) -> &str {
        self.machines[machine].game.playback.game.scene().name()
    }
}

#[test]
fn two_players_get_from_the_title_to_the_standings_and_back() {
    let mut table = Table::empty(shared_plugins());
    // A short song in place of the first, since most of a test's time would go on rendering it.
    let song = "format = 1\ntempo = 120\narrangement = ['a']\n[sections.a]\nbass = 'C2 - - - | C2 - - -'\n";
    let chart = beatwright_tests::simulation::chart(&NOTES[..3]);
    for machine in 0..2 {
        let songs = ["Music/First Light.tune", "Music/Theme.tune"].map(|path| (path, song));
        table.add(files_of("rhythm", &[songs[0], songs[1], ("Tables/First Light.table", &chart)]));
        table.click(machine, "Versus");
    }
    table.click(0, "Host a game");
    table.click(0, "Copy");
    let code = table.game(0).playback.game.take_copied().unwrap();
    assert!(table.shows(0, &code) && table.shows(0, "Player 1"));

    table.click(1, "Player");
    table.machines[1].stalled_until = table.now + Micros::from_millis(400);
    table.type_text(1, "Guess");
    table.wait(0.5);
    assert_eq!(table.game(1).playback.stalls(), 1);
    // Backspace is also Back, and S is also Down.
    ["Backspace", "S"].into_iter().for_each(|key| table.tap(1, key));
    table.type_text(1, "\u{8}t");
    table.click(1, "Type or paste the host's code");
    table.type_text(1, &code[1..]);
    table.tap(1, "Enter");
    assert!(table.shows(1, "A code has 16 letters and digits, and this has 15"));
    table.tap(1, "Enter");
    table.type_text(1, &code.to_lowercase());
    table.tap(1, "Enter");
    table.wait(0.6);
    assert!(table.shows(1, "You play") && !table.shows(0, "You play"));
    table.click(1, "Ready");
    assert!(table.shows(0, "Guest") && table.shows(0, "Ready") && !table.shows(1, "Pick a song"));
    assert_eq!(table.game(1).saves.get("Player Name"), "Guest".into());

    table.click(0, "Pick a song");
    table.click(0, "Play");
    table.wait(1.0);
    let start = table.song_start(1);
    assert!(table.shows(1, "3") && table.shows(1, "Player 1"));
    table.play(0, start, &PRESSES[..1], 0.0);
    table.play(1, start, &PRESSES[..3], 0.0);
    table.wait_until(start + 7.0);
    assert!(table.shows(0, "Guest wins") && table.shows(1, "You win") && table.shows(0, "900"));
    assert!(table.shows(0, "Rematch") && !table.shows(1, "Rematch"));

    table.click(0, "Lobby");
    table.click(1, "Details");
    table.click(1, "Title");
    assert_eq!([table.scene(0), table.scene(1)], ["Versus"; 2]);
    table.click(1, "Leave");
    table.click(1, "Back");
    assert_eq!([table.scene(1), &table.says(0, "Lobby", "Names")], ["Title", "Player 1"]);
    assert!((0..2).all(|machine| table.game(machine).problems().is_empty()));
}
