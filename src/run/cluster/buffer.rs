//! The memory of messages. Fresh pages cost about as much as the sweep itself, so it is used again.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use gridcount_kernel::pages;

use crate::base::Result;

type Idle = Mutex<Vec<Vec<u8>>>;

/// The buffers of messages that the cluster has let go of.
#[derive(Default)]
pub struct Pool(Arc<Idle>);

impl Pool {
    /// An empty buffer with room for so many bytes, which comes back if it is `lent`.
    pub fn take(&self, room: usize, is_lent: bool) -> Result<Buffer> {
        let idle = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut bytes = idle.filter(|_| is_lent).unwrap_or_default();
        bytes.clear();
        pages::reserve(&mut bytes, room)?;
        Ok(Buffer { bytes, home: if is_lent { Arc::downgrade(&self.0) } else { Weak::new() } })
    }
}

/// A message.
pub struct Buffer {
    pub(crate) bytes: Vec<u8>,
    home: Weak<Idle>,
}

impl Buffer {
    /// Gives back the room that it does not use, unless it is to be used again.
    pub(crate) fn trim(&mut self) {
        if self.home.strong_count() == 0 {
            self.bytes.shrink_to_fit();
        }
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade() {
            home.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(std::mem::take(&mut self.bytes));
        }
    }
}
