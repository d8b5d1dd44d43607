//! `export`.

use std::path::PathBuf;
use std::process::ExitCode;

use beatwright_cli::PluginOptions;
use beatwright_export::{Order, Preview, Target, export};
use beatwright_project::Problem;

use crate::commands::{complain, print};

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// What the game is to run on
    #[arg(long, value_enum, default_value = "native")]
    target: TargetName,
    /// A folder, or a file that ends in .zip. Only an earlier export's files are replaced there
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Take the player from a release archive: its path, or linux, windows or macos to find it among your downloads
    #[arg(long, value_name = "ARCHIVE")]
    platform: Option<String>,
    /// Afterwards, serve a web export to this computer's browsers until Ctrl+C
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    plugins: PluginOptions,
}

#[derive(Clone, clap::ValueEnum)]
enum TargetName {
    /// Linux, Windows or macOS
    Native,
    /// Browsers
    Web,
}

impl Export {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let target = match self.target {
            TargetName::Native => Target::Native,
            TargetName::Web => Target::Web,
        };
        let is_zip = self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        if self.preview && (target != Target::Web || is_zip) {
            return Err(Problem::error("", 0, "--preview needs --target web, and a folder as the output"));
        }
        let order = Order { target, output: self.output, platform: self.platform.unwrap_or_default() };
        match export(&order, &self.plugins.load(Some(&self.project))?, &|stage| anstream::eprintln!("{stage}")) {
            Ok(exported) => {
                exported.omissions().inspect(|omissions| anstream::eprintln!("{omissions}"));
                complain(&exported.warnings);
                print(&format!("{}\n", exported.summary))?;
                if self.preview {
                    let preview = Preview::serve(&order.output)?;
                    print(&format!("Play it at {} until you press Ctrl+C.\n", preview.url()))?;
                    loop {
                        std::thread::park();
                    }
                }
                Ok(ExitCode::SUCCESS)
            }
            Err(problems) => {
                complain(&problems);
                Err(Problem::error("", 0, "Nothing was exported."))
            }
        }
    }
}
