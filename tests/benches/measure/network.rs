//! How soon every player has a judgment, with all of them in one process and on real loopback sockets.

use std::time::Duration;

use beatwright_tests::network::Peer;

use crate::chart::timed;
use crate::figures::{heading, median, millis, quantile, row};

/// Ten notes a second, as in a hard chart.
const BETWEEN_NOTES: Duration = Duration::from_millis(100);

pub fn run(notes: usize) {
    let columns = ["Players", "All joining", "A note, median", "p99"];
    heading("All players hit each note at once. In ms, until every one has every score:", &columns);
    for players in [2, 6, 64] {
        let mut party = Vec::new();
        let joining = timed(|| party = Peer::party(players));
        Peer::start_song(&mut party, notes as u32);
        let note = |lane: u32| {
            std::thread::sleep(BETWEEN_NOTES);
            let score = (i64::from(lane) + 1) * 300;
            let has_all = |peer: &Peer| peer.ledger.players.iter().all(|player| player.tally.score == score);
            timed(|| {
                party.iter_mut().for_each(|peer| peer.judge(lane, true));
                party.iter_mut().for_each(|peer| peer.wait_for("the scores", has_all));
            })
        };
        let waits = Vec::from_iter((0..notes as u32).map(note));
        row(&players.to_string(), [joining, median(&waits), quantile(&waits, 0.99)].map(millis));
    }
}
