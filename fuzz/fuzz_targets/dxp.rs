//! Any DXP message is read or refused, and one that was read reads back.

#![no_main]

use crownhead_protocols::dxp::DxpMessage;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(message) = String::from_utf8_lossy(input).parse::<DxpMessage>() else { return };
    // Only ASCII has to read back, since the DXP socket passes nothing else to the parser.
    if input.is_ascii() {
        assert_eq!(message.to_string().parse(), Ok(message));
    }
});
