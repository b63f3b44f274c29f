//! An engine's process, with pipes that can never block us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::HubLine;
use crate::line::{Next, brief, next_line};

/// How long a process that is ending gets to do so by itself.
const FAREWELL: Duration = Duration::from_millis(250);
/// The longest wait at a stretch. One that takes much longer was suspended.
pub(crate) const GLANCE: Duration = Duration::from_millis(50);

/// A running program. Dropping it ends the program and whatever that has started.
pub(crate) struct Process {
    child: Child,
    family: Family,
    input: Sender<String>,
    output: Receiver<Next>,
    last_complaint: Option<JoinHandle<Option<String>>>,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let family = Family::around(&mut command)?;
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().expect("the input is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("the output is piped"));
        let stderr = child.stderr.take().expect("the errors are piped");

        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (read, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let lines = std::iter::repeat_with(|| next_line(&mut stdout));
            lines.take_while(|next| !matches!(next, Next::End)).try_for_each(|next| read.send(next))
        });
        let last_complaint = Some(thread::spawn(|| last_line(stderr)));
        Ok(Process { child, family, input, output, last_complaint })
    }

    /// A line that cannot be delivered shows as the answer that never comes.
    pub fn send(&self, line: &HubLine) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line of output, or nothing if there is none in time. The wait is taken off
    /// `patience`, but for any time in which this program was suspended.
    pub fn receive(&self, patience: &mut Duration) -> Option<Next> {
        while !patience.is_zero() {
            let started = Instant::now();
            let received = self.output.recv_timeout(GLANCE.min(*patience));
            *patience = patience.saturating_sub(started.elapsed().min(2 * GLANCE));
            match received {
                Ok(next) => return Some(next),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Some(Next::End),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
        }
        None
    }

    /// The exit status, if the program ends within a moment.
    pub fn status(&mut self) -> Option<ExitStatus> {
        soon(|| self.child.try_wait().ok().flatten())
    }

    /// The last line on standard error, if that closes within a moment.
    pub fn last_complaint(&mut self) -> Option<String> {
        let reader = self.last_complaint.take()?;
        soon(|| reader.is_finished().then_some(()))?;
        reader.join().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.kill(&self.child);
        // These fail only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn soon<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match poll() {
            None if started.elapsed() < FAREWELL => thread::sleep(Duration::from_millis(2)),
            found => return found,
        }
    }
}

fn last_line(stream: impl Read) -> Option<String> {
    let mut stream = BufReader::new(stream);
    let mut last = None;
    loop {
        match next_line(&mut stream) {
            Next::Text(text) if !text.is_empty() => last = Some(brief(&text)),
            Next::Text(_) => {}
            Next::TooLong => drop(stream.skip_until(b'\n')),
            Next::End => return last,
        }
    }
}

/// A process group for the engine and its children. Its leader waits on a pipe from us and then
/// kills the group, so that the engine goes even if we are killed with no chance to clean up.
#[cfg(unix)]
struct Family {
    watchdog: Child,
}

#[cfg(unix)]
impl Family {
    fn around(command: &mut Command) -> io::Result<Family> {
        use std::os::unix::process::CommandExt;

        let watchdog = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(watchdog.id().cast_signed());
        Ok(Family { watchdog })
    }

    fn kill(&self, _engine: &Child) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The leader has not been waited for, so the group's number is still ours.
        let _ = kill_process_group(Pid::from_child(&self.watchdog), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for Family {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.watchdog.wait();
    }
}

/// The engine shares our console, so Ctrl-C reaches it and its children by itself.
#[cfg(not(unix))]
struct Family;

#[cfg(not(unix))]
impl Family {
    fn around(_command: &mut Command) -> io::Result<Family> {
        Ok(Family)
    }

    fn kill(&self, engine: &Child) {
        let _ =
            Command::new("taskkill").args(["/F", "/T", "/PID", &engine.id().to_string()]).output();
    }
}
