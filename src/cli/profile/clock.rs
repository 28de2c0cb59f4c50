//! Processor time, which a busy machine disturbs far less than the time that passes.

use std::time::Duration;

pub enum Whose {
    Own,
    /// Those that have ended, with the children that they waited for.
    Children,
}

/// The time used so far, in user and in system mode.
#[cfg(unix)]
pub fn processor_time(whose: Whose) -> Duration {
    let whose = match whose {
        Whose::Own => libc::RUSAGE_SELF,
        Whose::Children => libc::RUSAGE_CHILDREN,
    };
    // SAFETY: all zeros are a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

/// Not known, so only the time that passes is compared.
#[cfg(not(unix))]
pub fn processor_time(_: Whose) -> Duration {
    Duration::ZERO
}
