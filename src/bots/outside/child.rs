//! Starting a program so that neither it nor what it starts can outlive the game.

use std::io;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// The words of a command line, by this system's usual quoting; `None` if a quote is left open.
pub fn words(command: &str) -> Option<Vec<String>> {
    #[cfg(windows)]
    return Some(winsplit::split(command));
    #[cfg(not(windows))]
    shlex::split(command)
}

/// The other way round.
pub fn command_line(words: &[String]) -> String {
    let is_plain = |word: &str| {
        word.chars()
            .all(|it| it.is_alphanumeric() || "-_./:=".contains(it) || cfg!(windows) && it == '\\')
    };
    let quoted = |word: &String| match cfg!(windows) {
        _ if is_plain(word) => word.clone(),
        true => format!("\"{}\"", word.replace('"', "\\\"")),
        false => format!("'{}'", word.replace('\'', "'\\''")),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

pub struct Running {
    pub program: Child,
    /// Leads the program's process group, and kills all of it once its input closes. The system
    /// closes that however the game ends, even by `kill -9`.
    #[cfg(unix)]
    watcher: Child,
    /// The system kills all that is in it once its last handle closes, however the game ends.
    #[cfg(windows)]
    _job: win32job::Job,
}

#[cfg(unix)]
fn start_watcher() -> io::Result<Child> {
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", "read _; kill -s KILL 0"])
        .process_group(0);
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

pub fn start(words: &[String]) -> io::Result<Running> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments);
    // Python on Windows would otherwise read and write the system's code page.
    command.env("PYTHONUTF8", "1");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    let mut watcher = start_watcher()?;
    #[cfg(unix)]
    command.process_group(watcher.id() as i32);

    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    #[cfg(windows)]
    let job = win32job::Job::create_with_limit_info(
        win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
    )?;
    let started = command.spawn();
    #[cfg(windows)]
    if let Ok(program) = &started {
        // It fails only for a program that has ended already, and its first answer says that.
        job.assign_process(std::os::windows::io::AsRawHandle::as_raw_handle(program) as isize)
            .ok();
    }
    #[cfg(unix)]
    if started.is_err() {
        watcher.wait()?;
    }
    Ok(Running {
        program: started?,
        #[cfg(unix)]
        watcher,
        #[cfg(windows)]
        _job: job,
    })
}

impl Running {
    /// Ends the program, and everything that it has started.
    pub fn kill(mut self) {
        // Waiting closes its input first. Each call fails only if its process has gone already.
        #[cfg(unix)]
        self.watcher.wait().ok();
        self.program.kill().ok();
        self.program.wait().ok();
    }
}
