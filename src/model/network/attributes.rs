//! What a graph's file says of its vertices and edges. It stays text until it is asked for.

use hashbrown::HashMap;

use crate::base::{Result, over_limit};

/// A default is copied to each vertex or edge, so a small file could ask for any amount.
const MAX_BYTES: usize = 128_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// In the order of the file.
    columns: Vec<(String, Vec<StoredValue>)>,
    places: HashMap<String, usize>,
    text: String,
    bytes: usize,
    /// What parts the fields, if the file is a table. It tells how numbers are written.
    pub delimiter: Option<u8>,
    /// The heading of a table's third column, if that holds numbers.
    pub third: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct StoredValue {
    of: [u32; 2],
    text: [u32; 2],
    line: u32,
}

pub struct AttributeValue<'a> {
    /// The ends of an edge as they were given, or a vertex twice.
    pub of: [u32; 2],
    pub text: &'a str,
    pub line: usize,
}

impl Attributes {
    pub fn of_vertex(&mut self, vertex: u32, name: &str, text: &str, line: usize) -> Result<()> {
        self.add([vertex; 2], name, text, line)
    }

    pub fn of_edge(&mut self, [a, b]: [u32; 2], name: &str, text: &str, line: usize) -> Result<()> {
        self.add([a, b], name, if a == b { "" } else { text }, line)
    }

    pub(super) fn add(&mut self, of: [u32; 2], name: &str, text: &str, line: usize) -> Result<()> {
        self.bytes += size_of::<StoredValue>() + name.len() + text.len();
        if self.bytes > MAX_BYTES {
            let most = MAX_BYTES / 1_000_000;
            let error =
                over_limit!("the attributes are past the limit of {most} MB", "delete some");
            return Err(error.at_line(line));
        }
        let place = *self.places.entry_ref(name).or_insert_with(|| {
            self.columns.push((name.into(), Vec::new()));
            self.columns.len() - 1
        });
        let text = text.trim();
        if !matches!(text, "" | "null" | "None" | "nan" | "NaN" | "NA") {
            let from = self.text.len() as u32;
            self.text.push_str(text);
            let text = [from, self.text.len() as u32];
            self.columns[place].1.push(StoredValue { of, text, line: line as u32 });
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// The name as the file spells it. Case matters only where it tells two apart.
    pub fn find(&self, name: &str) -> Option<&str> {
        let alike = || self.names().find(|own| own.eq_ignore_ascii_case(name));
        self.places.get_key_value(name).map(|(own, _)| own.as_str()).or_else(alike)
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = AttributeValue<'_>> {
        let stored = self.places.get(name).into_iter().flat_map(|&place| &self.columns[place].1);
        stored.map(|&StoredValue { of, text: [from, to], line }| AttributeValue {
            of,
            text: &self.text[from as usize..to as usize],
            line: line as usize,
        })
    }
}
