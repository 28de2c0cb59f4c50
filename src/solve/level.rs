//! The vector instruction sets that the batch engine can run on.

use fearless_simd::Level;
use std::fmt;

/// Runs `$body`, compiled for `$level`, with `$simd` as its proof that the instructions are there. Below SSE4.2 and
/// NEON the proof is `$plain`. Unlike `fearless_simd::dispatch!`, this compiles no copy for a level that is never used.
macro_rules! at_level {
    ($level:expr, $plain:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512($simd) => at_level!($simd => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2($simd) => at_level!($simd => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse4_2($simd) => at_level!($simd => $body),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => at_level!($simd => $body),
            _ => {
                let $simd = $plain;
                at_level!($simd => $body)
            }
        }
    };
    ($simd:ident => $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(super) use at_level;

/// A set of vector instructions that this processor has. Every level gives the same answers.
#[derive(Clone, Copy)]
pub struct VectorLevel {
    name: &'static str,
    pub(super) level: Level,
}

impl VectorLevel {
    /// The levels of every processor, widest first.
    pub(crate) const NAMES: [&str; 5] = ["avx512", "avx2", "sse4.2", "neon", "scalar"];

    /// This processor's levels, widest first. The last is always `scalar`.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().filter_map(Self::named)
    }

    /// The level called `avx512`, `avx2`, `sse4.2`, `neon` or `scalar`, if this processor has it.
    pub fn named(name: &str) -> Option<Self> {
        let name = Self::NAMES.into_iter().find(|known| *known == name)?;
        let best = Level::new();
        let level = match name {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            "avx512" => Level::Avx512(best.as_avx512()?),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            "avx2" => Level::Avx2(best.as_avx2()?),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            "sse4.2" => Level::Sse4_2(best.as_sse4_2()?),
            #[cfg(target_arch = "aarch64")]
            "neon" => Level::Neon(best.as_neon()?),
            "scalar" => Level::fallback(),
            _ => return None,
        };
        Some(Self { name, level })
    }

    /// The name that [`VectorLevel::named`] takes.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// The widest level that this processor has.
impl Default for VectorLevel {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self { name: "scalar", level: Level::fallback() })
    }
}

impl fmt::Debug for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}
