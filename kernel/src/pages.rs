//! Large zeroed tables, whose allocation may fail without ending the program.

use bytemuck::Zeroable;

/// The system would not give the memory.
#[derive(Debug)]
pub struct OutOfMemory;

pub type Result<T, E = OutOfMemory> = std::result::Result<T, E>;

/// A table of zeros. The system provides each page when it is first touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Box<[T]>> {
    let mut table = bytemuck::try_zeroed_slice_box(len).map_err(|_| OutOfMemory)?;
    prefer_huge_pages(&mut table);
    Ok(table)
}

/// Makes room for so many more bytes, which cost nothing until they are used.
pub fn reserve(buffer: &mut Vec<u8>, bytes: usize) -> Result<()> {
    buffer.try_reserve_exact(bytes).map_err(|_| OutOfMemory)?;
    prefer_huge_pages(buffer.spare_capacity_mut());
    Ok(())
}

/// Adds so many zeros to a buffer, and gives them.
pub fn extend(buffer: &mut Vec<u8>, bytes: usize) -> Result<&mut [u8]> {
    let start = buffer.len();
    buffer.try_reserve(bytes).map_err(|_| OutOfMemory)?;
    buffer.resize(start + bytes, 0);
    Ok(&mut buffer[start..])
}

/// The engines jump about tables far larger than the TLB covers in small pages.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn prefer_huge_pages<T>(table: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = table.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(table).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies inside `table`, and this advice changes no byte of it. If it is
        // refused, the table keeps its small pages.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut [T]) {}

/// Says that the cache line at this address will soon be read.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    // SAFETY: every x86-64 has this instruction, and it is a hint that reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch(_: *const u8) {}
