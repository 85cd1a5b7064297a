//! Residues modulo an odd number below 2^63, each held as its product with 2^64.

#[derive(Clone, Copy, Debug)]
pub struct Montgomery {
    pub modulus: u64,
    /// The modulus times this is 1 modulo 2^64.
    inverse: u64,
    /// 2^128, as a plain residue.
    square: u64,
    /// So many products can be added before they are reduced.
    run: usize,
}

impl Montgomery {
    pub fn new(modulus: u64) -> Option<Self> {
        (modulus % 2 == 1 && (3..1 << 63).contains(&modulus)).then(|| {
            // Each of Newton's steps doubles the bits that are right.
            let inverse = (0..5).fold(modulus, |own: u64, _| {
                own.wrapping_mul(2_u64.wrapping_sub(modulus.wrapping_mul(own)))
            });
            let square = ((u128::MAX % u128::from(modulus) + 1) % u128::from(modulus)) as u64;
            Self { modulus, inverse, square, run: (u64::MAX / modulus).min(1 << 20) as usize }
        })
    }

    /// Divides by 2^64. The number is below the modulus times that.
    #[inline(always)]
    fn reduced(self, wide: u128) -> u64 {
        let multiple =
            u128::from((wide as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        self.sub((wide >> 64) as u64, (multiple >> 64) as u64)
    }

    pub fn of(self, number: i64) -> u64 {
        let size = self.mul(number.unsigned_abs(), self.square);
        if number < 0 { self.sub(0, size) } else { size }
    }

    pub fn plain(self, residue: u64) -> u64 {
        self.reduced(residue.into())
    }

    #[inline(always)]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.modulus))
    }

    #[inline(always)]
    pub fn add(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.modulus))
    }

    #[inline(always)]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduced(u128::from(a) * u128::from(b))
    }

    /// `from`, less the sum of the products.
    #[inline(always)]
    pub fn less_products(self, mut from: u64, mut a: &[u64], mut b: &[u64]) -> u64 {
        while !a.is_empty() {
            let len = a.len().min(self.run);
            let products =
                a[..len].iter().zip(&b[..len]).map(|(&a, &b)| u128::from(a) * u128::from(b));
            from = self.sub(from, self.reduced(products.fold(0, u128::wrapping_add)));
            (a, b) = (&a[len..], &b[len..]);
        }
        from
    }

    pub fn inverse(self, residue: u64) -> Option<u64> {
        let (mut numbers, mut factors) = ([self.modulus, residue], [0_i64, 1]);
        while numbers[1] > 1 {
            let times = numbers[0] / numbers[1];
            (numbers, factors) = (
                [numbers[1], numbers[0] % numbers[1]],
                [factors[1], factors[0] - times as i64 * factors[1]],
            );
        }
        (numbers[1] == 1).then(|| self.mul(self.of(factors[1]), self.square))
    }
}
