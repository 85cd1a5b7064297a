//! Reads back a line of our own SVG, for the formats that are made from it.

#[derive(Clone, Copy)]
pub struct Element<'a>(pub &'a str);

/// A part of a path, to a point that is measured from the origin.
pub enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    /// By way of the first point.
    Curve([f32; 2], [f32; 2]),
    Close,
}

impl<'a> Element<'a> {
    pub fn get(self, name: &str) -> Option<&'a str> {
        let mut parts = self.0.split('>').next()?.split('"');
        parts.find(|own| {
            own.strip_suffix('=').and_then(|own| own.rsplit(' ').next()) == Some(name)
        })?;
        parts.next()
    }

    pub fn numbers<const N: usize>(self, names: [&str; N]) -> [f32; N] {
        names.map(|name| self.get(name).and_then(|text| text.parse().ok()).unwrap_or(0.0))
    }

    pub fn matrix(self) -> [f32; 6] {
        numbers(self.get("transform").unwrap_or("1 0 0 1 0 0"))
    }

    pub fn colour(self, name: &str) -> Option<[u8; 3]> {
        let [_, rgb @ ..] =
            u32::from_str_radix(self.get(name)?.strip_prefix('#')?, 16).ok()?.to_be_bytes();
        Some(rgb)
    }

    /// For a text: its characters, still escaped, and the share of its width that lies before its point.
    pub fn text(self) -> Option<(&'a str, f32)> {
        let anchor = self.get("text-anchor")?;
        let before = ["start", "middle", "end"].iter().position(|&own| own == anchor)?;
        Some((self.0.split(['<', '>']).nth(2)?, before as f32 / 2.0))
    }
}

fn numbers<const N: usize>(text: &str) -> [f32; N] {
    let mut all = text.split([' ', '(', ')']).filter_map(|own| own.parse().ok());
    [(); N].map(|()| all.next().unwrap_or(0.0))
}

pub fn segments(data: &str) -> impl Iterator<Item = Segment> {
    let (is_command, mut last) = (|mark: char| mark.is_ascii_alphabetic(), [0.0; 2]);
    data.matches(is_command).zip(data.split(is_command).skip(1)).map(move |(command, rest)| {
        let ([a, b, c, d], [x, y]) = (numbers(rest), last);
        last = match command {
            "M" | "L" => [a, b],
            "Q" => [c, d],
            "l" => [x + a, y + b],
            "h" => [x + a, y],
            "v" => [x, y + a],
            "z" => return Segment::Close,
            _ => unreachable!("no drawing has the command {command}"),
        };
        match command {
            "M" => Segment::Move(last),
            "Q" => Segment::Curve([a, b], last),
            _ => Segment::Line(last),
        }
    })
}
