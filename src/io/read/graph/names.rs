//! The names in a list of edges or of neighbours. One that is made of what was left over is refused.
//!
//! A name in double quotes is always taken as it stands.

use crate::base::{Result, bad_input, quoted};
use crate::io::read::csv::Field;
use crate::model::Network;

/// Past this, a name is not tried as two.
const LONGEST_TO_SPLIT: usize = 200;

struct Use {
    line: usize,
    is_quoted: bool,
    has_edge: bool,
}

/// A graph, with how the file writes each of its vertices.
pub struct SpelledGraph {
    pub network: Network,
    uses: Vec<Use>,
    delimiter: u8,
}

impl SpelledGraph {
    pub fn new(delimiter: u8) -> Self {
        Self { network: Network::default(), uses: Vec::new(), delimiter }
    }

    /// Adds the vertices that a line announces, named by the numbers from `first` on.
    pub fn number(&mut self, first: usize, vertices: usize, line: usize) -> Result<()> {
        self.network.number(first, vertices)?;
        self.uses.resize_with(vertices, || Use { line, is_quoted: true, has_edge: false });
        Ok(())
    }

    pub fn vertex(&mut self, name: &Field, line: usize) -> Result<u32> {
        if name.text.is_empty() {
            let what = bad_input!("the name at column {} is empty", "fill it in", name.column);
            return Err(what.at_line(line));
        }
        let vertex = self.network.vertex(&name.text)?;
        if vertex as usize == self.uses.len() {
            if let Some(why) = malformed(&name.text, self.delimiter).filter(|_| !name.is_quoted) {
                return Err(refusal(line, &name.text, why));
            }
            self.uses.push(Use { line, is_quoted: false, has_edge: false });
        }
        self.uses[vertex as usize].is_quoted |= name.is_quoted;
        Ok(vertex)
    }

    pub fn join(&mut self, [a, b]: [u32; 2]) -> Result<()> {
        (self.uses[a as usize].has_edge, self.uses[b as usize].has_edge) = (true, true);
        self.network.join(a, b)
    }

    pub fn line_of(&self, vertex: u32) -> usize {
        self.uses[vertex as usize].line
    }

    /// Checks each name against the others.
    pub fn finish(self) -> Result<Network> {
        let names = self.network.names.iter().zip(&self.uses);
        for (name, own) in names.filter(|(_, own)| !own.is_quoted) {
            if let Some(why) = self.left_over(name, own) {
                return Err(refusal(own.line, name, &why));
            }
        }
        if let Some(vertex) = self.network.spelled_two_ways() {
            let why = "has its accents as characters of their own, unlike another name like it";
            let own = &self.uses[vertex];
            if !own.is_quoted {
                return Err(refusal(own.line, &self.network.names[vertex], why));
            }
        }
        Ok(self.network)
    }

    fn left_over(&self, name: &str, own: &Use) -> Option<String> {
        let is_known = |name: &str| self.network.number_of(name).is_some();
        let without_marks = name.trim_matches(|mark| ".!?'’‘“”*#`\\|".contains(mark));
        let without_zeros = name.trim_end_matches('0').strip_suffix('.');
        let whole = without_zeros.filter(|whole| whole.parse::<i64>().is_ok());
        let mut bare_forms = whole.into_iter().chain([without_marks]);
        if let Some(bare) = bare_forms.find(|bare| *bare != name && is_known(bare)) {
            return Some(format!("could be the vertex {}", quoted(bare)));
        }
        if !own.has_edge && name.contains([' ', '\t', ',', ';']) {
            return Some("stands alone, and has another separator than the other lines".into());
        }
        // `1-2` may well be a name beside `1` and `2`, and so may `12`, unless it stands alone.
        let is_gap = |mark: char| match own.has_edge {
            true => " \t;:".contains(mark) || mark == ',' && self.delimiter != b' ',
            false => !mark.is_alphanumeric(),
        };
        let cuts = name.char_indices().skip(1).filter(|_| name.len() <= LONGEST_TO_SPLIT);
        cuts.filter(|&(_, mark)| !own.has_edge || is_gap(mark)).find_map(|(at, _)| {
            let (a, b) = (&name[..at], name[at..].trim_start_matches(is_gap));
            (is_known(a) && is_known(b))
                .then(|| format!("could be the two vertices {} and {}", quoted(a), quoted(b)))
        })
    }
}

fn refusal(line: usize, name: &str, why: &str) -> crate::base::Error {
    let way_out = match name.contains('"') {
        true => "put it in double quotes, and write those within it twice",
        false => "put it in double quotes",
    };
    bad_input!("{} {why}", "correct it, or if it is one name, {way_out}", quoted(name))
        .at_line(line)
}

/// Such as `2,3`, by which people name the cells of a grid.
pub fn is_cell(name: &str) -> bool {
    name.contains(',') && name.split(',').all(|part| part.parse::<i64>().is_ok())
}

fn malformed(name: &str, delimiter: u8) -> Option<&'static str> {
    let has_other_separator = match delimiter {
        b' ' => name.contains([',', ';']) && !is_cell(name),
        b',' => name.contains([';', '\t']),
        _ => name.contains('\t'),
    };
    let has_remark = name.trim_end_matches('#').contains('#')
        || [" //", " %", " /*"].iter().any(|sign| name.contains(sign));
    let has_arrow =
        name.contains(['→', '←', '↔']) || ["--", "->", "<-"].iter().any(|own| name.contains(own));
    let has_lone_quote = name.contains('"') || name.starts_with('\'') && !name.ends_with('\'');
    let has_loose_end = name.ends_with([',', ';', ':']) || name.starts_with([',', ';']);
    let is_punctuation = |mark: char| mark.is_ascii_punctuation() || "–—".contains(mark);
    let faults = [
        (has_lone_quote, "has a quote that does not pair up"),
        (!is_balanced(name), "has a bracket that does not pair up"),
        (has_loose_end, "has punctuation at its end"),
        (has_other_separator, "has another separator than the rest of the file"),
        (has_remark, "could end in a comment, which needs a space on each side of its #"),
        (has_arrow, "holds an arrow, where a space or a comma should part two names"),
        (name.chars().all(is_punctuation), "is only punctuation"),
    ];
    faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
}

fn is_balanced(name: &str) -> bool {
    let mut open = Vec::new();
    let is_in_order = name.chars().all(|mark| match ("([{".find(mark), ")]}".find(mark)) {
        (Some(kind), _) => {
            open.push(kind);
            true
        }
        (_, Some(kind)) => open.pop() == Some(kind),
        _ => true,
    });
    is_in_order && open.is_empty()
}
