//! Carrying a game's orders to its link and the link's news back, each on its own clock.

use beatwright_net::{Link, News};
use beatwright_plugin::network::NetworkOrder;
use beatwright_time::{GameTime, Micros};

use crate::{Deed, Game, Outside};

/// A game that is further behind the others than this has slept, and catching up would only hang it.
const MOST_CAUGHT_UP: Micros = Micros::from_millis(10 * 60 * 1000);

#[derive(Default)]
pub(crate) struct Connection {
    pub link: Option<Box<dyn Link>>,
    /// The game's clock less the link's, when the game last ran.
    ahead: Micros,
    /// News that did not come from the link.
    own: Vec<News>,
}

impl Connection {
    /// The news, with its times on the clock of a game that is being heard at this moment.
    pub fn receive(&mut self, heard: GameTime) -> impl Iterator<Item = Deed> {
        if let Some(link) = &mut self.link {
            self.ahead = heard.0 - link.now().0;
            self.own.extend(link.take_news());
        }
        let ahead = self.ahead;
        self.own.drain(..).map(move |news| match news {
            News::Start { round, at } => Deed::Network(News::Start { round, at: at + ahead }),
            news => Deed::Network(news),
        })
    }

    pub fn send(&mut self, game: &mut Game, outside: &Outside<'_>) {
        for order in game.take_network_orders() {
            match &mut self.link {
                Some(link) => link.order(&outside.project.manifest().save_name(), order),
                None => self.own.push(News::Ended("This run of the game has no network".into())),
            }
        }
    }

    /// Where the game's clock would be if it had never stood still, if it has to get there to be with the others.
    pub fn time_of_the_others(&self, game: &Game) -> Option<GameTime> {
        let time = GameTime(self.link.as_ref()?.now().0 + self.ahead);
        (game.is_in_shared_song() && time - game.times().now < MOST_CAUGHT_UP).then_some(time)
    }

    /// Leaves any network game, and forgets its news.
    pub fn leave(&mut self) {
        self.own.clear();
        if let Some(link) = &mut self.link {
            link.order("", NetworkOrder::Leave.into());
            link.take_news();
        }
    }

    /// The others cannot be rewound, so a game that is goes on alone.
    pub fn follow_rewind(&mut self, game: &Game) {
        self.leave();
        self.own.extend(game.is_networked().then(|| News::Ended("Rewinding has ended the network game".into())));
    }
}
