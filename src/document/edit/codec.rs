//! A file's bytes to text that can be edited, and back to the same bytes wherever it was not.

use crate::document::encoding::Format;
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use std::collections::HashMap;

/// A byte that the encoding cannot read, as in a GBK comment of a UTF-8 file, is held in the text as this
/// private-use character plus its value. It then moves with its comment, and is written back as it was.
const STAND_IN: u32 = 0x10_FF00;

/// No encoding that we read uses these bytes within a longer character.
const BREAKS: [char; 5] = ['<', '>', '"', '\'', '\n'];

pub struct Codec {
    format: Format,
    mark: Vec<u8>,
    has_stand_ins: bool,
    /// Shift-JIS and GBK have two spellings for some characters. These are the pieces that use the other one.
    spellings: HashMap<String, Vec<u8>>,
}

impl Codec {
    /// `None` if the encoding is not one that we read.
    pub fn decode(bytes: &[u8]) -> Option<(Codec, String)> {
        let format = Format::detect(bytes).ok()?;
        let (mark, body) = bytes.split_at(format.mark);
        let (text, has_stand_ins) = decode_keeping_bytes(format, body);
        let mut codec = Codec { format, mark: mark.to_vec(), has_stand_ins, spellings: HashMap::new() };
        if codec.is_legacy() {
            let originals = body.split_inclusive(|&byte| BREAKS.contains(&(byte as char)));
            let pieces = text.split_inclusive(BREAKS).zip(originals).filter(|(piece, _)| !piece.is_ascii());
            let unusual = pieces.filter(|&(piece, original)| codec.encode_piece(piece) != original);
            codec.spellings = unusual.map(|(piece, original)| (piece.to_owned(), original.to_vec())).collect();
        }
        Some((codec, text))
    }

    pub fn name(&self) -> &'static str {
        self.format.name()
    }

    /// Whether there are characters that it cannot hold. They are written as `&#...;`, which only a value can take.
    pub fn is_legacy(&self) -> bool {
        self.format.encoding.output_encoding() != UTF_8
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.clone();
        for piece in text.split_inclusive(BREAKS) {
            bytes.extend(self.spellings.get(piece).cloned().unwrap_or_else(|| self.encode_piece(piece)));
        }
        bytes
    }

    /// Text to show or to hand to another file, with U+FFFD for the bytes that could not be read.
    pub fn legible(&self, text: &str) -> String {
        text.replace(|character| self.byte_of(character).is_some(), "\u{FFFD}")
    }

    fn byte_of(&self, character: char) -> Option<u8> {
        (character as u32).checked_sub(STAND_IN).filter(|_| self.has_stand_ins).map(|byte| byte as u8)
    }

    fn encode_piece(&self, piece: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(piece.len());
        for run in piece.split_inclusive(|character| self.byte_of(character).is_some()) {
            let kept = run.chars().next_back().and_then(|last| self.byte_of(last));
            let run = &run[..run.len() - kept.map_or(0, |_| char::MAX.len_utf8())];
            match self.format.encoding {
                encoding if encoding == UTF_16LE => bytes.extend(run.encode_utf16().flat_map(u16::to_le_bytes)),
                encoding if encoding == UTF_16BE => bytes.extend(run.encode_utf16().flat_map(u16::to_be_bytes)),
                encoding => bytes.extend_from_slice(&encoding.encode(run).0),
            }
            bytes.extend(kept);
        }
        bytes
    }
}

fn decode_keeping_bytes(format: Format, bytes: &[u8]) -> (String, bool) {
    let mut decoder = format.encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(bytes.len());
    let mut chunk = "\0".repeat(1024);
    let (mut at, mut kept_any) = (0, false);
    loop {
        let (result, read, written) = decoder.decode_to_str_without_replacement(&bytes[at..], &mut chunk, true);
        text.push_str(&chunk[..written]);
        at += read;
        match result {
            DecoderResult::InputEmpty => return (text, kept_any),
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(length, read_since) => {
                let end = at - read_since as usize;
                let stand_in = |&byte: &u8| char::from_u32(STAND_IN + byte as u32);
                text.extend(bytes[end - length as usize..end].iter().filter_map(stand_in));
                kept_any = true;
            }
        }
    }
}
