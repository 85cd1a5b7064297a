//! The fields of a line of any table: a map, an edge list or a file of weights.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

const DELIMITERS: [u8; 6] = *b"\t;,= \0";

thread_local! {
    // Building one takes far longer than a line does.
    static READERS: RefCell<[Reader; DELIMITERS.len()]> =
        RefCell::new(DELIMITERS.map(|delimiter| ReaderBuilder::new().delimiter(delimiter).build()));
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// Without the spaces or the quotes round it. Quotes that do not pair up stay.
    pub text: Cow<'a, str>,
    /// In characters, from 1.
    pub column: usize,
    pub is_quoted: bool,
}

impl<'a> Field<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, column: usize) -> Self {
        Self { text: text.into(), column, is_quoted: false }
    }
}

pub struct Fields<'a> {
    line: &'a str,
    /// The same, with the delimiter for each of several gaps.
    bytes: Cow<'a, [u8]>,
    delimiter: u8,
    /// Of the next field: its byte, and its column.
    next: Option<(usize, usize)>,
}

/// A space as the delimiter stands for any run of spaces and tabs.
pub fn fields(line: &str, delimiter: u8) -> Fields<'_> {
    match delimiter {
        b' ' => words(line, |mark| mark == '\t'),
        _ => Fields { line, bytes: line.as_bytes().into(), delimiter, next: Some((0, 1)) },
    }
}

/// A line as its only field.
pub fn whole(line: &str) -> Fields<'_> {
    // No text holds this.
    fields(line, b'\0')
}

/// The fields between runs of spaces and of the ASCII characters that `is_gap` picks.
pub fn words(line: &str, is_gap: impl Fn(char) -> bool) -> Fields<'_> {
    let is_gap = |byte: u8| byte.is_ascii() && is_gap(byte.into());
    let bytes = match line.bytes().any(is_gap) {
        true => line.bytes().map(|byte| if is_gap(byte) { b' ' } else { byte }).collect(),
        false => line.as_bytes().into(),
    };
    Fields { line, bytes, delimiter: b' ', next: Some((0, 1)) }
}

/// The first of `delimiters` that occurs in a line.
pub fn delimiter_of(line: &str, delimiters: impl IntoIterator<Item = u8>) -> Option<u8> {
    delimiters.into_iter().find(|delimiter| line.as_bytes().contains(delimiter))
}

impl Fields<'_> {
    /// The length of the field at `from`, and whether a delimiter ends it.
    fn read(&self, from: usize, mut content: impl FnMut(&[u8])) -> (usize, bool) {
        let which = DELIMITERS.iter().position(|&own| own == self.delimiter);
        READERS.with_borrow_mut(|readers| {
            let reader = &mut readers[which.expect("it is one of the delimiters")];
            reader.reset();
            let (mut at, mut buffer) = (from, [0; 64]);
            while at < self.bytes.len() {
                let (outcome, read, written) = reader.read_field(&self.bytes[at..], &mut buffer);
                content(&buffer[..written]);
                at += read;
                if matches!(outcome, ReadFieldResult::Field { .. }) {
                    return (at - from - 1, true);
                }
            }
            (at - from, false)
        })
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let (at, column) = self.next.take()?;
        let is_padding = |&&byte: &&u8| byte == b' ' || byte == b'\t' && self.delimiter != b'\t';
        let padding = self.bytes[at..].iter().take_while(is_padding).count();
        let (from, column) = (at + padding, column + padding);
        if from == self.bytes.len() && self.delimiter == b' ' {
            return None;
        }
        let opens_quote = self.bytes.get(from) == Some(&b'"');
        let mut content = Vec::new();
        let (length, has_more) =
            self.read(from, |part| content.extend(if opens_quote { part } else { &[] }));
        let raw = &self.line[from..from + length];
        self.next = has_more.then(|| (from + length + 1, column + raw.chars().count() + 1));
        let written = raw.trim();
        // The parser forgives a quote that is not closed, or is closed too early.
        let inner = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inner = inner.filter(|inner| opens_quote && !inner.replace("\"\"", "").contains('"'));
        let text = match inner {
            Some(inner) if inner.contains('"') => {
                String::from_utf8_lossy(&content).trim().to_owned().into()
            }
            Some(inner) => inner.trim().into(),
            None => written.into(),
        };
        Some(Field { text, column, is_quoted: inner.is_some() })
    }
}
