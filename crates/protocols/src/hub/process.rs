//! An engine's process. Threads serve its pipes, so that it can never block the client.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::line::{LineRead, next_line};
use crate::HubLine;
use crate::error::excerpt;
use crate::timeout::{POLL_INTERVAL, charge_wait};

/// How long to wait for a process that is exiting.
const EXIT_TIMEOUT: Duration = Duration::from_millis(250);

/// A running program. Dropping it ends the program and whatever that has started.
pub(crate) struct Process {
    child: Child,
    group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<LineRead>,
    last_stderr_line: Option<JoinHandle<Option<String>>>,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = ProcessGroup::new(&mut command)?;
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
            lines
                .take_while(|next| !matches!(next, LineRead::End))
                .try_for_each(|next| read.send(next))
        });
        let last_stderr_line = Some(thread::spawn(|| last_line(stderr)));
        Ok(Process { child, group, input, output, last_stderr_line })
    }

    /// Queues a line. A failure to deliver it shows later, as an answer that never comes.
    pub fn send(&self, line: &HubLine) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line of output, or `None` if there is none in time. The wait is taken off
    /// `time_left`.
    pub fn receive(&self, time_left: &mut Duration) -> Option<LineRead> {
        while !time_left.is_zero() {
            let started = Instant::now();
            let received = self.output.recv_timeout(POLL_INTERVAL.min(*time_left));
            charge_wait(time_left, started);
            match received {
                Ok(next) => return Some(next),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Some(LineRead::End),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
        }
        None
    }

    /// The exit status, if the program ends within [`EXIT_TIMEOUT`].
    pub fn status(&mut self) -> Option<ExitStatus> {
        poll_briefly(|| self.child.try_wait().ok().flatten())
    }

    /// The last line on standard error, if that stream closes within [`EXIT_TIMEOUT`].
    pub fn last_stderr_line(&mut self) -> Option<String> {
        let reader = self.last_stderr_line.take()?;
        poll_briefly(|| reader.is_finished().then_some(()))?;
        reader.join().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill(&self.child);
        // These fail only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn poll_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match poll() {
            None if started.elapsed() < EXIT_TIMEOUT => thread::sleep(Duration::from_millis(2)),
            found => return found,
        }
    }
}

fn last_line(stream: impl Read) -> Option<String> {
    let mut stream = BufReader::new(stream);
    let mut last = None;
    loop {
        match next_line(&mut stream) {
            LineRead::Text(text) if !text.is_empty() => last = Some(excerpt(&text)),
            LineRead::Text(_) => {}
            LineRead::TooLong => drop(stream.skip_until(b'\n')),
            LineRead::End => return last,
        }
    }
}

/// A process group for the engine and its children. Its leader is a watchdog that kills the group
/// when its pipe from this process closes. So the engine ends even if this process is killed with
/// no chance to clean up.
#[cfg(unix)]
struct ProcessGroup {
    watchdog: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    fn new(command: &mut Command) -> io::Result<ProcessGroup> {
        use std::os::unix::process::CommandExt;

        let watchdog = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(watchdog.id().cast_signed());
        Ok(ProcessGroup { watchdog })
    }

    fn kill(&self, _engine: &Child) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The leader has not been waited for, so no other group can have taken its id.
        let _ = kill_process_group(Pid::from_child(&self.watchdog), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // `wait` first closes the watchdog's pipe, which makes it exit.
        let _ = self.watchdog.wait();
    }
}

/// No group is needed: the engine shares the console, so Ctrl-C reaches it and its children.
#[cfg(not(unix))]
struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    fn new(_command: &mut Command) -> io::Result<ProcessGroup> {
        Ok(ProcessGroup)
    }

    fn kill(&self, engine: &Child) {
        let _ =
            Command::new("taskkill").args(["/F", "/T", "/PID", &engine.id().to_string()]).output();
    }
}
