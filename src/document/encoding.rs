//! Which encoding a file is in. A byte order mark outranks the declaration, which editors leave as it was.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How far into a file its declaration is looked for.
const HEAD_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub encoding: &'static Encoding,
    /// The length of the byte order mark.
    pub mark: usize,
}

impl Format {
    pub fn detect(bytes: &[u8]) -> Result<Self, String> {
        let (encoding, mark) = match bytes {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                return Err("the file's encoding is UTF-32; save it as UTF-8".into());
            }
            [0xEF, 0xBB, 0xBF, ..] => (UTF_8, 3),
            [0xFF, 0xFE, ..] => (UTF_16LE, 2),
            [0xFE, 0xFF, ..] => (UTF_16BE, 2),
            [1..=0x7F, 0, ..] => (UTF_16LE, 0),
            [0, 1..=0x7F, ..] => (UTF_16BE, 0),
            _ => (declared_label(bytes).map_or(Ok(UTF_8), |label| for_label(&label))?, 0),
        };
        Ok(Self { encoding, mark })
    }

    pub fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// The text, and whether it holds U+FFFD in place of bytes that mean nothing in this encoding.
    pub fn decode(self, bytes: &[u8]) -> (String, bool) {
        let (text, damaged) = self.encoding.decode_without_bom_handling(&bytes[self.mark..]);
        let mut text = text.into_owned();
        text.shrink_to_fit();
        (text, damaged)
    }
}

fn declared_label(bytes: &[u8]) -> Option<String> {
    let head = bytes.trim_ascii_start();
    let head = String::from_utf8_lossy(&head[..head.len().min(HEAD_BYTES)]).to_ascii_lowercase();
    let (declaration, _) = head.strip_prefix("<?xml")?.split_once("?>")?;
    // Without a space it is another instruction, such as `<?xml-stylesheet`.
    let declaration = declaration.strip_prefix(|next: char| next.is_ascii_whitespace())?;
    let (_, rest) = declaration.split_once("encoding")?;
    Some(rest.split(['"', '\'']).nth(1)?.trim().to_owned())
}

fn for_label(label: &str) -> Result<&'static Encoding, String> {
    let known = standard_label(label);
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(|| Encoding::for_label_no_replacement(known.as_bytes()))
        .map(Encoding::output_encoding)
        .filter(|encoding| encoding.is_ascii_compatible())
        .ok_or_else(|| format!("the declared encoding `{label}` is not supported; save the file as UTF-8"))
}

/// The web's name for an encoding that Windows, Java or Python call otherwise. encoding_rs knows only the web's.
fn standard_label(label: &str) -> String {
    let label = label.replace('_', "-");
    let code_page = ["cp", "ms", "windows-", "x-windows-"].iter().find_map(|prefix| label.strip_prefix(prefix));
    match code_page.map_or(&*label, |number| number.trim_start_matches('-')) {
        "" | "65001" | "utf-8-sig" => "utf-8".into(),
        "932" | "shiftjis" => "shift_jis".into(),
        "936" => "gbk".into(),
        "949" | "51949" | "uhc" => "euc-kr".into(),
        "950" => "big5".into(),
        "20932" | "51932" => "euc-jp".into(),
        "54936" => "gb18030".into(),
        "latin-1" => "latin1".into(),
        number if code_page.is_some() => format!("windows-{number}"),
        other => other.into(),
    }
}
