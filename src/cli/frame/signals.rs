//! Ending at once, on Ctrl-C or a fatal error, with no temporary file left behind.
//!
//! No flag is polled, because one record can take minutes and a read or a write can block for ever.

use super::Error;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

/// The temporary files of this process. A signal handler may take no lock, so the list only grows; removing a file
/// that has been given its final name meanwhile does nothing.
static TEMPORARIES: [OnceLock<platform::Name>; 8] = [const { OnceLock::new() }; 8];

/// What to say if the file that is being read shrinks under its map. Null, or a string that is never freed.
static ON_SHRINK: AtomicPtr<String> = AtomicPtr::new(std::ptr::null_mut());

pub use platform::install;

/// Sets the error that ends the run if the file now being opened is cut short.
pub fn blame_shrinking_on(error: &Error) {
    ON_SHRINK.store(Box::into_raw(Box::new(format!("error: {error}\n"))), Ordering::Release);
}

/// Has the file at `path` removed if the process is cut short.
pub fn remove_on_exit(path: &Path) {
    if let Some(name) = platform::name(path) {
        TEMPORARIES.iter().try_fold(name, |name, slot| slot.set(name).err());
    }
}

pub fn remove_temporaries() {
    TEMPORARIES.iter().filter_map(OnceLock::get).for_each(platform::remove);
}

#[cfg(unix)]
mod platform {
    use crate::cli::frame::Exit;
    use libc::c_int;
    use std::ffi::CString;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::sync::atomic::Ordering;

    pub type Name = CString;

    pub fn name(path: &Path) -> Option<Name> {
        CString::new(path.as_os_str().as_bytes()).ok()
    }

    pub fn remove(name: &Name) {
        // SAFETY: `name` is a C string that outlives the call.
        unsafe { libc::unlink(name.as_ptr()) };
    }

    /// Catches the signals that end a run. Unlike the `ctrlc` crate, this starts no thread.
    pub fn install() {
        let handler = end as extern "C" fn(c_int) as libc::sighandler_t;
        // SAFETY: the handlers read atomics, and call only `unlink`, `poll`, `write` and `_exit`, which a handler may.
        unsafe {
            libc::signal(libc::SIGINT, handler);
            libc::signal(libc::SIGTERM, handler);
            // Under `nohup`, a hang-up stays ignored.
            if libc::signal(libc::SIGHUP, handler) == libc::SIG_IGN {
                libc::signal(libc::SIGHUP, libc::SIG_IGN);
            }
            // Passing `ulimit -f` then fails the write, as a full disk does.
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::signal(libc::SIGBUS, shrank as extern "C" fn(c_int) as libc::sighandler_t);
        }
    }

    extern "C" fn end(signal: c_int) {
        leave("ninefold: interrupted\n", 128 + signal)
    }

    extern "C" fn shrank(_: c_int) {
        // SAFETY: the pointer is null, or to a string that is never changed or freed.
        let message = unsafe { super::ON_SHRINK.load(Ordering::Acquire).as_ref() };
        leave(message.map_or("error: bus error\n", String::as_str), Exit::Trouble as c_int)
    }

    fn leave(message: &str, code: c_int) -> ! {
        super::remove_temporaries();
        let erase = if super::super::progress::is_drawn() { "\r\x1b[K" } else { "" };
        let mut stderr = libc::pollfd { fd: libc::STDERR_FILENO, events: libc::POLLOUT, revents: 0 };
        // SAFETY: the pointers are valid for the lengths given. The poll keeps a stalled pipe from holding us.
        unsafe {
            if libc::poll(&mut stderr, 1, 0) == 1 {
                for text in [erase, message] {
                    libc::write(stderr.fd, text.as_ptr().cast(), text.len());
                }
            }
            libc::_exit(code)
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::path::{Path, PathBuf};

    pub type Name = PathBuf;

    pub fn name(path: &Path) -> Option<Name> {
        Some(path.to_owned())
    }

    pub fn remove(name: &Name) {
        let _ = std::fs::remove_file(name);
    }

    /// Catches Ctrl-C. If that fails it still ends the run, only without the tidying.
    pub fn install() {
        let _ = ctrlc::set_handler(|| {
            super::remove_temporaries();
            eprintln!("ninefold: interrupted");
            std::process::exit(130);
        });
    }
}
