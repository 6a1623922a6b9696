//! Fuzzes only the calculator's reader, which is parser 0.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| parlour::fuzzing::feed_parsers(&[&[0], input].concat()));
