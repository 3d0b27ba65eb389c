#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cellarium_fuzz::file(b"#MCell 4.20\n", bytes));
