//! The project open without an editor: no display and no sound device, and a clock that is the computer's own.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beatwright_audio::OfflineOutput;
use beatwright_platform::disk::{Threads, take_up_work};
use beatwright_platform::plugins::{News, Plugins, Search};
use beatwright_player::open_saves;
use beatwright_project::Problem;
use beatwright_runtime::PlayerInput;
use beatwright_session::{Request, Session};
use beatwright_time::{DeviceTime, Micros, Monotonic};

use crate::Host;
use crate::desk::Desk;
use crate::message::{Answer, Order};

const RATE: u32 = 48_000;
/// How often a job that is being waited for is looked at.
const POLL: Duration = Duration::from_micros(500);

pub struct Alone {
    desk: Desk,
    studio: Studio,
}

struct Studio {
    session: Session,
    plugins: Plugins,
    output: OfflineOutput,
    opened: Instant,
}

impl Alone {
    pub fn open(folder: &Path, search: Search) -> Result<Self, Problem> {
        let fault = |cause: String| Problem::error("", 0, format!("{} cannot be opened: {cause}", folder.display()));
        let mut desk = Desk::new(folder).map_err(|error| fault(error.to_string()))?;
        desk.note_files_as_read();
        let mut plugins = Plugins::load(search);
        let project = plugins.open_project(Arc::new(Threads))?;
        plugins.watch(|| {}).unwrap_or_else(|cause| eprintln!("warning: {cause}"));
        let (mut session, saves) = (Session::new(plugins.registry()), open_saves(&project, None, Arc::new(Threads)));
        session.open(project, saves).map_err(fault)?;
        if let Some((workspace, work)) = session.workspace_mut().zip(take_up_work(folder)) {
            workspace.keep_journal_in(Arc::new(work));
        }
        Ok(Self { desk, studio: Studio { session, plugins, output: OfflineOutput::new(RATE), opened: Instant::now() } })
    }

    /// Whether something is playing, and so needs time to pass between calls.
    pub fn is_live(&self) -> bool {
        self.studio
            .session
            .workspace()
            .is_some_and(|open| open.is_running() || open.is_auditioning() || open.chart().listening.is_some())
    }

    pub fn idle(&mut self) {
        self.studio.advance();
    }

    pub fn carry_out(&mut self, order: Order, is_given_up: &dyn Fn() -> bool) -> Answer {
        self.desk.begin(order, &mut self.studio);
        loop {
            if let Some(answer) = self.desk.work(&mut self.studio) {
                return answer;
            }
            if is_given_up() {
                return Answer::failure("the call was given up");
            }
            std::thread::sleep(POLL);
        }
    }
}

impl Host for Studio {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn advance(&mut self) {
        if let Some(News { registry, assets }) = self.plugins.take_news() {
            self.session.use_plugins(registry, assets);
        }
        let now = Micros::from_seconds(self.opened.elapsed().as_secs_f64());
        self.output.advance_to(DeviceTime(now), None);
        let input = PlayerInput { deeds: Vec::new(), complete_until: Monotonic(now) };
        self.session.advance(Vec::new(), &mut self.output, &input);
    }

    fn carry_out(&mut self, _: Request) {}

    fn window(&mut self) -> Option<&mut dyn crate::Window> {
        None
    }
}
