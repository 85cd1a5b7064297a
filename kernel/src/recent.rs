//! Remembers what was worked out for the last few distinct passes, as most rows repeat.

use super::pass::Pass;

/// Two rows of the widest board, so that the alternating rows of a tour are both kept.
const KEPT: usize = 16;

/// The latest last.
#[derive(Default)]
pub struct Recent<T>(Vec<(Pass, T)>);

impl<T> Recent<T> {
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn get(&mut self, pass: Pass, work_out: impl FnOnce(&Pass) -> T) -> &mut T {
        if let Some(at) = self.0.iter().rposition(|(known, _)| *known == pass) {
            self.0[at..].rotate_left(1);
        } else {
            if self.0.len() == KEPT {
                self.0.remove(0);
            }
            let value = work_out(&pass);
            self.0.push((pass, value));
        }
        &mut self.0.last_mut().expect("it was just put there").1
    }
}
