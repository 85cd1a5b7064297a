//! Places for a graph's vertices from the coordinates in its file, moved just enough for names to be read.

use crate::model::Network;

/// The attributes for east and for north, and whether they are degrees.
const AXES: [([&str; 2], bool); 9] = [
    (["x", "y"], false),
    (["lon", "lat"], true),
    (["lng", "lat"], true),
    (["long", "lat"], true),
    (["longitude", "latitude"], true),
    (["INTPTLON", "INTPTLAT"], true),
    (["INTPTLON10", "INTPTLAT10"], true),
    (["INTPTLON20", "INTPTLAT20"], true),
    (["C_X", "C_Y"], false),
];
/// Past this, names may overlap.
const MOST_TO_PART: usize = 1500;
const LINE_HEIGHT: f64 = 34.0;

type Places = Vec<Option<[f64; 2]>>;

/// In pixels, from 0 on, for names that are so wide. `None` if fewer than half the vertices have any.
pub fn points(network: &Network, widths: &[f64]) -> Option<Vec<[f64; 2]>> {
    let mut points = filled_in(network, given(network)?);
    let side = extent(&mut points).into_iter().fold(0.0, f64::max);
    let length = |&[a, b]: &[u32; 2]| {
        let [[x, y], [u, v]] = [a, b].map(|end| points[end as usize]);
        ((x - u) * (x - u) + (y - v) * (y - v)).sqrt()
    };
    let mut lengths = Vec::from_iter(network.edges.iter().map(length).filter(|&own| own > 0.0));
    lengths.sort_unstable_by(f64::total_cmp);
    (side > 0.0 && side.is_finite()).then_some(())?;
    // A short edge shows between two names, unless the picture would be mostly empty.
    let step = widths.iter().sum::<f64>() / widths.len() as f64 + 36.0;
    let largest = 2.5 * step * (points.len() as f64).sqrt();
    let wanted = (step * side / lengths.get(lengths.len() / 4).unwrap_or(&side)).min(largest);
    points.iter_mut().for_each(|point| *point = point.map(|at| at / side * wanted));
    if points.len() <= MOST_TO_PART {
        part(&mut points, widths);
    }
    extent(&mut points);
    Some(points)
}

fn given(network: &Network) -> Option<Places> {
    let (attributes, vertices) = (&network.attributes, network.names.len());
    let texts = |name: &str| {
        let mut texts = vec![""; vertices];
        let own =
            attributes.values(attributes.find(name)?).filter(|value| value.of[0] == value.of[1]);
        own.for_each(|value| texts[value.of[0] as usize] = value.text);
        Some(texts)
    };
    let point = |texts: [&str; 2]| {
        let [x, y] =
            texts.map(|text| text.trim().parse::<f64>().ok().filter(|own| own.is_finite()));
        Some([x?, -y?])
    };
    let of_axes = AXES.into_iter().filter_map(|([east, north], are_degrees)| {
        let places =
            texts(east)?.into_iter().zip(texts(north)?).map(|both| point(both.into())).collect();
        Some(if are_degrees { projected(places) } else { places })
    });
    let of_pair =
        |text: &str| point(text.trim_matches(['(', ')', '[', ']', '!']).split_once(',')?.into());
    let of_pairs = texts("pos").map(|texts| texts.into_iter().map(of_pair).collect());
    of_axes.chain(of_pairs).find(|places: &Places| 2 * places.iter().flatten().count() > vertices)
}

/// A degree of longitude is shorter by the cosine of the mean latitude. Its series is the same on every machine.
fn projected(mut places: Places) -> Places {
    let latitudes = Vec::from_iter(places.iter().flatten().map(|place| place[1]));
    let angle =
        (latitudes.iter().sum::<f64>() / latitudes.len() as f64).clamp(-80.0, 80.0).to_radians();
    let cosine = 1.0 - angle * angle / 2.0 * (1.0 - angle * angle / 12.0);
    places.iter_mut().flatten().for_each(|place| place[0] *= cosine);
    places
}

/// A vertex without a place stands among its neighbours.
fn filled_in(network: &Network, places: Places) -> Vec<[f64; 2]> {
    let known = Vec::from_iter(places.iter().flatten());
    let middle =
        [0, 1].map(|axis| known.iter().map(|own| own[axis]).sum::<f64>() / known.len() as f64);
    let mut points = Vec::from_iter(places.iter().map(|own| own.unwrap_or(middle)));
    for _ in 0..if known.len() < places.len() { 20 } else { 0 } {
        let mut sums = vec![[0.0; 3]; points.len()];
        for [a, b] in network
            .edges
            .iter()
            .flat_map(|&[a, b]| [[a as usize, b as usize], [b as usize, a as usize]])
        {
            sums[a] = [sums[a][0] + points[b][0], sums[a][1] + points[b][1], sums[a][2] + 1.0];
        }
        for (at, [x, y, neighbours]) in sums.into_iter().enumerate() {
            if places[at].is_none() && neighbours > 0.0 {
                points[at] = [x / neighbours, y / neighbours];
            }
        }
    }
    points
}

/// Pushes two names that overlap apart, the shorter way.
fn part(points: &mut [[f64; 2]], widths: &[f64]) {
    for _ in 0..60 {
        let mut has_moved = false;
        for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let gap = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let lacks =
                [(widths[a] + widths[b]) / 2.0 + 12.0 - gap[0].abs(), LINE_HEIGHT - gap[1].abs()];
            if lacks.iter().all(|&lack| lack > 0.5) {
                let axis = usize::from(lacks[1] < lacks[0]);
                let push = (lacks[axis] / 2.0).copysign(gap[axis]);
                (points[a][axis], points[b][axis], has_moved) =
                    (points[a][axis] + push, points[b][axis] - push, true);
            }
        }
        if !has_moved {
            return;
        }
    }
}

/// Moves the corner of the points to 0, and gives their width and their height.
pub fn extent(points: &mut [[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| {
        let least = points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min);
        points.iter_mut().for_each(|point| point[axis] -= least);
        points.iter().map(|point| point[axis]).fold(0.0, f64::max)
    })
}
