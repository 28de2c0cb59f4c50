//! Dying of a signal at once, with no temporary file and no outside solver left behind.
//!
//! A thread waits for the signal and tidies up. It can be late: Ctrl-C also ends the program that feeds ours, whose
//! output then looks whole. So the handler leaves the signal's number too, and [`uninterrupted`] looks at that.

use super::progress;
use crate::pipeline::lock;
use crate::run::Error;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once};

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Held during a step that must not be cut in two, and for good by the thread that ends the process.
static STEP: Mutex<()> = Mutex::new(());
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The process group of the outside solver that is running. A terminal's Ctrl-C does not reach it.
static CHILD_GROUP: Mutex<Option<u32>> = Mutex::new(None);
/// What to say if the file that is being read shrinks under its map.
static ON_SHRINK: Mutex<Option<String>> = Mutex::new(None);

/// Catches the signals that end a run, except those that are ignored, as under `nohup` or after `&` in a script.
pub fn install() {
    static ONCE: Once = Once::new();
    // Without the thread a signal still ends the run, only without the tidying.
    ONCE.call_once(|| _ = platform::watch());
}

fn note(signal: c_int) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize).map(drop)
}

/// Runs a short step that a signal must not cut in two, such as giving files their names. A signal that comes meanwhile
/// takes effect after it; once one has come, no step begins. Steps do not nest.
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let turn = lock(&STEP);
    die_if_signalled(&turn);
    let result = step();
    die_if_signalled(&turn);
    result
}

/// Does not return if a signal has come.
pub fn heed() {
    die_if_signalled(&lock(&STEP));
}

fn die_if_signalled(_turn: &MutexGuard<()>) {
    let signal = RECEIVED.load(Ordering::SeqCst) as c_int;
    if signal == 0 {
        return;
    }
    end_child_group();
    for path in lock(&TEMPORARIES).iter() {
        remove(path);
    }
    let erase = if progress::is_drawn() { "\r\x1b[K" } else { "" };
    if !platform::FATAL.contains(&signal) {
        platform::say(&format!("{erase}error: {}\n", lock(&ON_SHRINK).as_deref().unwrap_or("bus error")));
        low_level::exit(2);
    }
    platform::say(&format!("{erase}ninefold: interrupted\n"));
    // Only a process that dies of the signal stops the shell's loop around it. A container's first process cannot.
    if std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal);
}

/// Sets the error that ends the run if the file now being read is cut short.
pub fn blame_shrinking_on(error: &Error) {
    *lock(&ON_SHRINK) = Some(error.to_string());
}

/// Starts the leader of a process group, which is ended if this process is cut short, or else by [`end_child_group`].
pub fn start_child_group(leader: &mut Command) -> io::Result<Child> {
    uninterrupted(|| {
        let child = leader.spawn()?;
        *lock(&CHILD_GROUP) = Some(child.id());
        Ok(child)
    })
}

pub fn end_child_group() {
    // The lock is held throughout, so that a signal cannot end this process between the two.
    if let Some(leader) = lock(&CHILD_GROUP).take() {
        platform::kill_group(leader);
    }
}

/// A file or a folder that is removed when this is dropped, or if the process is cut short.
pub struct Temporary(PathBuf);

impl Temporary {
    /// A new file with at most the permissions of `mode`, where files have modes.
    pub fn file_in(folder: &Path, mode: u32) -> io::Result<(File, Self)> {
        Self::make_in(folder, |path| {
            platform::with_mode(&mut OpenOptions::new(), mode).write(true).create_new(true).open(path)
        })
    }

    /// A new folder that only its owner may enter. Add files to it only in an [`uninterrupted`] step.
    pub fn folder_in(folder: &Path) -> io::Result<Self> {
        Self::make_in(folder, platform::create_private_folder).map(|((), temporary)| temporary)
    }

    fn make_in<T>(folder: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, Self)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".ninefold-").suffix(".tmp").disable_cleanup(true);
        uninterrupted(|| {
            let (made, path) = builder.make_in(folder, make)?.into_parts();
            lock(&TEMPORARIES).push(path.to_path_buf());
            Ok((made, Self(path.to_path_buf())))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Leaves it on the disk, whatever happens next.
    pub fn keep(self) {
        lock(&TEMPORARIES).retain(|path| *path != self.0);
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        for path in lock(&TEMPORARIES).extract_if(.., |path| *path == self.0) {
            remove(&path);
        }
    }
}

/// Does nothing to one that has taken its final name.
fn remove(path: &Path) {
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

#[cfg(unix)]
mod platform {
    use signal_hook::consts::signal::*;
    use signal_hook::iterator::Signals;
    use std::ffi::c_int;
    use std::fs::{DirBuilder, OpenOptions};
    use std::io;
    use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
    use std::path::Path;

    pub const FATAL: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2];

    pub fn watch() -> io::Result<()> {
        // Once it is caught, passing `ulimit -f` fails the write, as a full disk does.
        let mut signals = Signals::new([SIGXFSZ])?;
        let handle = signals.handle();
        std::thread::Builder::new().spawn(move || {
            for _ in signals.forever() {
                super::heed();
            }
        })?;
        // A thread that reads past the end of a shrunken file faults again and again, until the watcher ends the
        // process. Rust's own handler would unset ours at the first fault.
        // SAFETY: the call takes only numbers.
        unsafe { libc::signal(SIGBUS, libc::SIG_DFL) };
        for signal in FATAL.iter().copied().filter(|&signal| !is_ignored(signal)).chain([SIGBUS]) {
            // A signal's actions run in this order, so the number is there when the watcher wakes.
            super::note(signal)?;
            handle.add_signal(signal)?;
        }
        // One may have come between the two.
        super::heed();
        Ok(())
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn kill_group(leader: u32) {
        // SAFETY: the call takes only numbers.
        unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
    }

    /// Writes to standard error without waiting, either for its lock or for a stalled pipe.
    pub fn say(text: &str) {
        let mut stderr = libc::pollfd { fd: libc::STDERR_FILENO, events: libc::POLLOUT, revents: 0 };
        // SAFETY: the pointers are valid for the lengths given.
        unsafe {
            if libc::poll(&mut stderr, 1, 0) == 1 {
                libc::write(stderr.fd, text.as_ptr().cast(), text.len());
            }
        }
    }

    pub fn with_mode(options: &mut OpenOptions, mode: u32) -> &mut OpenOptions {
        options.mode(mode)
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        DirBuilder::new().mode(0o700).create(path)
    }
}

#[cfg(not(unix))]
mod platform {
    use signal_hook::consts::SIGINT;
    use std::ffi::c_int;
    use std::fs::OpenOptions;
    use std::io;
    use std::path::Path;

    pub const FATAL: &[c_int] = &[SIGINT];

    pub fn watch() -> io::Result<()> {
        super::note(SIGINT)?;
        // SAFETY: Windows runs the action on a thread of its own, where it may take locks.
        unsafe { signal_hook::low_level::register(SIGINT, super::heed) }.map(drop)
    }

    pub fn kill_group(leader: u32) {
        let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
    }

    pub fn say(text: &str) {
        eprint!("{text}");
    }

    pub fn with_mode(options: &mut OpenOptions, _: u32) -> &mut OpenOptions {
        options
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        std::fs::create_dir(path)
    }
}
