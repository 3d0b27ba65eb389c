#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cellarium_fuzz::file(b"#Life 1.0", bytes));
