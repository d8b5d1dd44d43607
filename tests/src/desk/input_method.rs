//! A real input method: uim's for Korean, which composes syllables and needs no dictionary.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Display, Priority, Process, wait_for};

const LOCALE: &str = "ko_KR.UTF-8";
const SWITCHED_ON: &str =
    "(require-module \"byeoru\") (define default-widget_byeoru_input_mode 'action_byeoru_hangulchar)";

/// It serves the desk's display over XIM, and is switched on from the start.
pub struct InputMethod {
    locales: PathBuf,
    _server: Process,
}

fn in_korean(command: &mut Command, locales: &Path) {
    command.env("LOCPATH", locales).env("LC_ALL", LOCALE).env("XMODIFIERS", "@im=uim");
}

impl InputMethod {
    pub(super) fn start(home: &Path, display: &Display, priority: Priority) -> Self {
        // uim serves only locales that exist, and goes by nothing but their names.
        std::os::unix::fs::symlink("/usr/lib/locale/C.utf8", home.join(LOCALE))
            .expect("the home folder can be written");
        let settings = home.join("uim.scm");
        std::fs::write(&settings, SWITCHED_ON).expect("the home folder can be written");
        let mut command = Command::new("uim-xim");
        command.arg("--engine=byeoru").env("DISPLAY", display.name()).env("LIBUIM_USER_SCM_FILE", settings);
        in_korean(&mut command, home);
        let mut server = Process::start(&mut command, home, priority);
        wait_for("the input method", || {
            server.assert_running();
            display.has_input_method().then_some(())
        });
        Self { locales: home.into(), _server: server }
    }

    /// Has a program use it.
    pub fn serving(&self, mut command: Command) -> Command {
        in_korean(&mut command, &self.locales);
        command
    }
}
