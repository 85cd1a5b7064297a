//! An entry as text and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::{Conjecture, Entry};

impl Conjecture {
    fn verdict(&self) -> String {
        let text = |own: &Option<String>| own.clone().unwrap_or_default();
        match (self.holds_from, self.fails_at) {
            (_, Some(n)) => format!(
                "refuted: a({n}) is {}, and the claim gives {}; confirmed by {}",
                text(&self.value),
                text(&self.claimed),
                text(&self.second)
            ),
            (from, _) => format!("proved for every n >= {}", from.unwrap_or_default()),
        }
    }
}

impl Entry {
    /// Its number, what it counts and what we add, in one line.
    pub fn summary(&self) -> String {
        let added = self.additions().join(", ");
        format!(
            "{}  {}{}",
            self.id,
            self.about,
            if added.is_empty() { added } else { format!(" [{added}]") }
        )
    }

    /// One line of JSON, without a line end, as `oeis --json` prints it.
    pub fn to_json(&self) -> String {
        let terms = |terms: Vec<(u64, &str)>| {
            Value::from_iter(terms.into_iter().map(|(n, count)| json!({ "n": n, "count": count })))
        };
        let claim = |own: &Conjecture| {
            let Conjecture {
                board, holds_from, fails_at, value, claimed, second, too_large, ..
            } = own;
            json!({
                "text": own.text(), "board": board, "command": self.claim_command(own), "verdict": own.verdict(),
                "holds_from": holds_from, "fails_at": fails_at, "value": value, "claimed": claimed, "second": second,
                "too_large": too_large,
            })
        };
        let further = self.further.as_ref().map(|own| {
            json!({ "terms": terms(self.further_terms()), "second": own.second, "command": self.further_command() })
        });
        let entry = json!({
            "id": self.id, "about": self.about, "command": self.command(), "offset": self.offset,
            "terms": terms(self.terms()), "published_to": self.published_to, "additions": self.additions(),
            "claims": Value::from_iter(self.claims.iter().map(claim)), "differs": self.differs, "further": further,
        });
        entry.to_string()
    }
}

/// It is a b-file too, as all but its terms are comments.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comment = |text: String| format!("# {}", text.replace('\n', "\n# "));
        let term = |(n, count): (u64, &str)| format!("{n} {count}");
        let mut lines = vec![comment(format!("{}: {}\n{}", self.id, self.about, self.command()))];
        lines.extend(self.terms().into_iter().map(term));
        for own in &self.differs {
            lines.push(comment(format!(
                "at n = {} the entry has {}; ours is confirmed by {}",
                own.n, own.published, own.second
            )));
        }
        if let Some((own, command)) = self.further.as_ref().zip(self.further_command()) {
            lines.push(comment(format!(
                "not found in the tables we read; confirmed by {}\n{command}",
                own.second
            )));
            let follows = self.published_to == Some(self.last());
            lines.extend(
                self.further_terms()
                    .into_iter()
                    .map(term)
                    .map(|line| if follows { line } else { comment(line) }),
            );
        }
        for own in &self.claims {
            lines.push(comment(format!(
                "a conjecture of the entry, {}\n{}",
                own.verdict(),
                self.claim_command(own)
            )));
        }
        f.write_str(&lines.join("\n"))
    }
}
