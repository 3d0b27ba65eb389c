#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cellarium_fuzz::zip(bytes));
