#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| parlour::fuzzing::feed_parsers(input));
