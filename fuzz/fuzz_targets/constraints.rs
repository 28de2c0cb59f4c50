//! No text or link with constraints makes its parser panic or hang, and what is read can be drawn, written and read back.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ninefold::internals::fuzz_constraints(input));
