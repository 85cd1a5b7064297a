//! Lock patterns from a plain layered table: a count for each set of dots and each last dot.

/// The patterns of two dots or more.
pub fn count(rows: usize, cols: usize) -> u128 {
    let dots = rows * cols;
    let place = |dot: usize| ((dot / cols) as i64, (dot % cols) as i64);
    let is_between = |a, b, dot| {
        let [(ay, ax), (by, bx), (y, x)] = [a, b, dot].map(place);
        (y - ay) * (bx - ax) == (x - ax) * (by - ay)
            && (y - ay) * (y - by) + (x - ax) * (x - bx) < 0
    };
    let between = |a, b| (0..dots).filter(|&dot| is_between(a, b, dot)).map(|dot| 1 << dot).sum();
    let passed: Vec<u32> = (0..dots * dots).map(|at| between(at / dots, at % dots)).collect();

    let (mut layers, mut number) = (vec![Vec::new(); dots + 1], vec![0_u32; 1 << dots]);
    for set in 0..1_u32 << dots {
        let layer = &mut layers[set.count_ones() as usize];
        number[set as usize] = layer.len() as u32;
        layer.push(set);
    }
    let members = |set: u32| {
        let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    };
    let (mut before, mut total) = (vec![1_u128; dots], 0);
    for (size, sets) in layers.iter().enumerate().skip(2) {
        let mut table = Vec::with_capacity(sets.len() * size);
        for &set in sets {
            for last in members(set) {
                let rest = set ^ 1 << last;
                let row = &before[number[rest as usize] as usize * (size - 1)..];
                let legal = members(rest)
                    .zip(row)
                    .filter(|(from, _)| passed[last * dots + from] & !rest == 0);
                table.push(legal.map(|(_, patterns)| patterns).sum());
            }
        }
        total += table.iter().sum::<u128>();
        before = table;
    }
    total
}
