#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cellarium_fuzz::rule_file(bytes));
