//! A graph's copies, with each vertex joined to its twin in the next.

use std::sync::Arc;

use super::{Network, check_size};
use crate::base::Result;

/// What a graph with layers is made of. Its vertices are numbered layer by layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub base: Arc<Network>,
    pub layers: usize,
    pub wraps: bool,
}

impl Stack {
    /// Each copy has the arcs and the attributes. The edges between copies are two-way, and have none.
    pub fn network(self) -> Result<Network> {
        let (base, mut all) = (&*self.base, Network::default());
        let (len, listing) = (base.names.len(), &base.listing);
        let edges = if listing.given.is_empty() { &base.edges } else { &listing.given };
        check_size(len * self.layers, (edges.len() + len).saturating_mul(self.layers))?;
        (all.listing.is_directed, all.listing.has_both_ends) =
            (listing.is_directed, listing.has_both_ends);
        all.attributes.delimiter = base.attributes.delimiter;
        all.attributes.third.clone_from(&base.attributes.third);
        for layer in 0..self.layers {
            let copy = |ends: [u32; 2]| ends.map(|end| end + (layer * len) as u32);
            for name in &base.names {
                let vertex = all.vertex(&format!("{name}@{layer}"))?;
                let next = (vertex + len as u32) % (len * self.layers) as u32;
                if self.wraps || next > vertex {
                    all.edges.push([vertex, next]);
                    all.listing.two_way.push([vertex, next]);
                }
            }
            all.edges.extend(edges.iter().copied().map(copy));
            all.listing.two_way.extend(listing.two_way.iter().copied().map(copy));
            for name in base.attributes.names() {
                let mut values = base.attributes.values(name);
                values.try_for_each(|own| {
                    all.attributes.add(copy(own.of), name, own.text, own.line)
                })?;
            }
        }
        all.listing.take(&mut all.edges, None);
        all.ends = base.ends.map(|[start, end]| [start, end + (self.layers - 1) * len]);
        all.max_steps = base.max_steps;
        Ok(Network { stack: Some(self), ..all })
    }
}
