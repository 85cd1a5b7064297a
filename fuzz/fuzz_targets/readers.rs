#![no_main]

#[path = "../../tests/suite/support/readers.rs"]
mod readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| readers::read(bytes));
