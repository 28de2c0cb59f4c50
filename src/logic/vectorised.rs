//! Plain loops over arrays, made into the vector instructions of the processor at hand.

/// Compiles a call, which must be inlined, for each kind of vector, and runs the best that the processor has.
macro_rules! vectorised {
    ($call:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $call)
    };
}
pub(super) use vectorised;
