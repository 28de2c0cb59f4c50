//! What the figures were measured on.

use super::scale;
use crate::solve::VectorLevel;
use std::time::Instant;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Machine {
    pub(super) version: &'static str,
    pub(super) processor: String,
    pub(super) vector_level: &'static str,
    pub(super) threads: usize,
    /// What reading the clock adds to a time. It has been taken off each.
    pub(super) timer_nanos: u64,
}

impl Machine {
    pub(crate) fn detect(level: VectorLevel, threads: usize) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            processor: processor().unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
            vector_level: level.name(),
            threads,
            timer_nanos: timer_nanos(),
        }
    }

    /// Each with its heading.
    pub(super) fn facts(&self) -> [(&'static str, String); 4] {
        [
            ("Processor", self.processor.clone()),
            ("Vector level", self.vector_level.to_owned()),
            ("Threads", self.threads.to_string()),
            ("Timer", format!("{}, taken off each time", scale::time(self.timer_nanos as f64))),
        ]
    }
}

/// The median time between two readings of the clock with nothing between them.
fn timer_nanos() -> u64 {
    let mut times: Vec<_> = (0..1001).map(|_| Instant::now().elapsed().as_nanos() as u64).collect();
    times.sort_unstable();
    times[times.len() / 2]
}

/// The name that the processor gives itself, in three pieces of 16 bytes.
#[cfg(target_arch = "x86_64")]
fn processor() -> Option<String> {
    use std::arch::x86_64::__cpuid;
    let leaves = (__cpuid(0x8000_0000).eax >= 0x8000_0004).then_some(0x8000_0002..=0x8000_0004)?;
    let words = leaves.map(__cpuid).flat_map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
    let name: String = words.flat_map(u32::to_le_bytes).take_while(|&byte| byte != 0).map(char::from).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// What the system says, if it is macOS, or a Linux that says anything.
#[cfg(not(target_arch = "x86_64"))]
fn processor() -> Option<String> {
    let name = if cfg!(target_os = "macos") {
        let reply = std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(reply.stdout).ok()?
    } else {
        let about = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        about.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned()
    };
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
