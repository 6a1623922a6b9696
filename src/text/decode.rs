//! Converts the bytes of a file to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector scores 26 encodings for each byte, so it is given only a sample.
const MAX_SAMPLE_BYTES: usize = 16 << 10;
/// Without this hint, a table of numbers with a `£` or a `½` is detected as Central European.
const WESTERN_DOMAIN: &[u8] = b"us";

/// Decodes a user's file as UTF-8, as UTF-16 with a BOM, or in a legacy code page. A BOM is removed.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let invalid_suffix = &bytes[Encoding::utf8_valid_up_to(bytes)..];
    let (sample, rest) = invalid_suffix.split_at(invalid_suffix.len().min(MAX_SAMPLE_BYTES));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, rest.is_empty());
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0
}

/// Decodes JSON, which is always Unicode. An invalid byte becomes U+FFFD and affects no other text.
#[cfg(feature = "app")]
pub fn decode_json(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn code_pages_are_detected() {
        for (encoding, text) in [
            (UTF_8, "Größe;λ\n1½;√2"),
            (WINDOWS_1252, "Größe\n1½,0\n0,2"),
            (WINDOWS_1252, "1,2\n3,4½"),
            (WINDOWS_1252, "1,2\n3,4\n# café"),
            (WINDOWS_1252, "£1,£2\n£3,£4\n"),
            (WINDOWS_1252, "1\u{a0}000 €;2 €\n"),
            (WINDOWS_1252, "[x² 2×3; ¼ ¾]"),
            (WINDOWS_1251, "Матрица;столбец\n1;2"),
            (SHIFT_JIS, "行列,データ\n1,2"),
        ] {
            assert_eq!(decode_text(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn bom_selects_encoding_and_is_removed() {
        let units = || "\u{feff}Zoë".encode_utf16();
        assert_eq!(decode_text("\u{feff}Zoë".as_bytes()), "Zoë");
        assert_eq!(decode_text(&Vec::from_iter(units().flat_map(u16::to_le_bytes))), "Zoë");
        assert_eq!(decode_text(&Vec::from_iter(units().flat_map(u16::to_be_bytes))), "Zoë");
    }

    #[test]
    #[cfg(feature = "app")]
    fn invalid_byte_in_json_leaves_other_text_intact() {
        let bytes = ["Zoë".as_bytes(), b"\xe9 ", "Zoë".as_bytes()].concat();
        assert_eq!(decode_json(&bytes), "Zoë\u{fffd} Zoë");
        assert_eq!(decode_json(&bytes[..3]), "Zo\u{fffd}");
    }
}
