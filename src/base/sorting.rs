//! A stable sort for wherever speed does not matter.
//!
//! The standard one is compiled anew for each use, at several kilobytes of the web page each time.

use std::cmp::Ordering;

pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = order(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        permute(order(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// For each place, where its item comes from.
fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut at = first;
        while order[at] != first {
            swap(at, order[at]);
            at = std::mem::replace(&mut order[at], at);
        }
        order[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::Arrange;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..100 {
            let items: Vec<(u8, usize)> = (0..len).map(|at| (rng.u8(..9), at)).collect();
            let [mut standard, mut by_key, mut compared] = [(); 3].map(|()| items.clone());
            standard.sort_by_key(|item| item.0);
            by_key.arrange_by_key(|item| item.0);
            compared.arrange_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&standard, &standard));
        }
    }
}
