//! The git repository around a project, through the user's own `git`.

mod setup;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use beatwright_project::{Repository, most_bytes};

pub use setup::write_team_files;

/// How many commits are offered by name. Any other can be typed.
const RECENT_COMMITS: &str = "--max-count=30";

/// The repository that a project's folder may be in.
pub struct Git {
    folder: PathBuf,
}

impl Git {
    /// Nothing is looked at until it is asked for.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// What a command prints, or its complaint.
    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
        let mut command = Command::new("git");
        // A repository's settings can name programs to run, and merely looking at a stranger's project must run none.
        command.args(["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-c", "log.showSignature=false"]);
        // A clone brings no `.git`, but it can bring a folder that passes for a bare repository, with settings of its own.
        command.args(["-c", "safe.bareRepository=explicit"]);
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").env("LC_ALL", "C");
        command.arg("-C").arg(&self.folder).args(arguments);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => "git is not installed".to_owned(),
            _ => format!("git cannot be started: {error}"),
        })?;
        let pipe = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // If git stops reading, its exit status says why.
            scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input)));
            child.wait_with_output().map_err(|error| format!("git cannot be run: {error}"))
        })?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match output.status.success() {
            true => Ok(output.stdout),
            false if complaint.contains("not a git repository") => {
                Err(format!("{} is in no git repository; run `git init` there first", self.folder.display()))
            }
            false => Err(format!("git: {}", complaint.trim().trim_start_matches("fatal: "))),
        }
    }

    fn text(&self, arguments: &[&str]) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&self.run(arguments, &[])?).into_owned())
    }

    /// The contents of objects, in one run of git.
    fn objects(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>, String> {
        let request: String = ids.iter().flat_map(|id| [*id, "\n"]).collect();
        let answer = self.run(&["cat-file", "--batch=%(objectsize)"], request.as_bytes())?;
        let mut rest = &answer[..];
        let mut next = || {
            let (size, body) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')? + 1);
            let (object, after) = body.split_at_checked(str::from_utf8(size).ok()?.trim().parse().ok()?)?;
            rest = after.get(1..)?;
            Some(object.to_vec())
        };
        ids.iter().map(|id| next().ok_or_else(|| format!("this clone lacks object {id}; fetch it first"))).collect()
    }
}

impl Repository for Git {
    fn revisions(&self) -> Result<Vec<(String, String)>, String> {
        let format = "--format=%(refname:short)%09%(contents:subject)";
        let named = self.text(&["for-each-ref", "--sort=-committerdate", format])?;
        // A repository without commits has no log.
        let commits = self.text(&["log", RECENT_COMMITS, "--format=%h%x09%s", "HEAD", "--", "."]).unwrap_or_default();
        let lines = named.lines().chain(commits.lines()).filter_map(|line| line.split_once('\t'));
        Ok(lines.map(|(name, subject)| (name.to_owned(), subject.to_owned())).collect())
    }

    fn files_at(&self, revision: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>, String> {
        self.text(&["rev-parse", "--git-dir"])?;
        let unknown = |_| match revision {
            "HEAD" => "nothing has been committed yet".to_owned(),
            _ => format!("git knows no revision \"{revision}\""),
        };
        let id = self.text(&["rev-parse", "--verify", "--end-of-options", revision]).map_err(unknown)?;
        let listing = self.text(&["ls-tree", "-r", "-z", "--long", id.trim()])?;
        let entries = listing.split('\0').filter_map(|entry| {
            let (about, path) = entry.split_once('\t')?;
            let (id, size) = about.split_once(" blob ")?.1.split_once(' ')?;
            // A clone that lacks the object gives no size.
            let is_too_large = size.trim().parse().is_ok_and(|size: u64| size > most_bytes(path));
            (is_wanted(path) && !is_too_large).then_some((path, id))
        });
        let (paths, ids): (Vec<_>, Vec<_>) = entries.unzip();
        Ok(paths.into_iter().map(str::to_owned).zip(self.objects(&ids)?).collect())
    }

    fn ancestor_of(&self, path: &str) -> Result<Vec<u8>, String> {
        let stage = |number: u8| self.run(&["cat-file", "blob", &format!(":{number}:./{path}")], &[]);
        // A file that both sides added has no ancestor.
        stage(1).or_else(|_| stage(2).map(|_| Vec::new())).map_err(|_| format!("git is not merging {path} just now"))
    }

    fn has_drivers(&self) -> bool {
        self.is_set_up()
    }

    fn set_up(&self) -> Result<String, String> {
        self.register_drivers()
    }
}
