//! Which tuples share a table, and which entries share a parameter.
//!
//! While it learns, an entry is the sum of two parameters. One belongs to the tuple's place on the board. The other
//! is common to its form wherever it stands, so what is learnt in one place is known at once in all.

use std::collections::HashMap;

use super::geometry::{Geometry, Point, Symmetry};
use super::survey::Survey;
use crate::eval::tuples::Tuple;

/// The most entries of one family. Tuples that are far enough from the edges share a table to stay within it.
const MOST_ENTRIES: usize = 130_000;

/// The cells' offsets, and how far they are from each edge, up to some reach.
type Class = (Vec<Point>, [i32; 4]);

#[derive(Default)]
pub struct Shape {
    pub tuples: Vec<Tuple>,
    /// By entry and side to move: its two parameters.
    pub parameters_of: Vec<[[u32; 2]; 2]>,
    pub parameters: usize,
}

/// The digits of a table's entry, the lowest first.
pub fn digits(entry: usize, pieces: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(entry), move |rest| Some(rest / pieces)).map(move |rest| rest % pieces)
}

struct Sorter<'a> {
    geometry: &'a Geometry<'a>,
    survey: &'a Survey,
}

impl Sorter<'_> {
    /// The class of the cells' image, and the cells in the order in which that lists them.
    fn image(&self, cells: &[u16], symmetry: Symmetry, reach: i32) -> (Class, Vec<u16>) {
        let (extent, mut cells) = (self.geometry.extent(), cells.to_vec());
        cells.sort_by_key(|&cell| symmetry.image(extent, cell));
        let points = Vec::from_iter(cells.iter().map(|&cell| self.geometry.point(symmetry.image(extent, cell))));
        let room = |axis: usize, is_far: bool| {
            points
                .iter()
                .map(|point| if is_far { extent[axis] - 1 - point[axis] } else { point[axis] })
                .fold(reach, i32::min)
        };
        let offsets = points.iter().map(|[x, y]| [x - points[0][0], y - points[0][1]]).collect();
        ((offsets, [room(0, false), room(1, false), room(0, true), room(1, true)]), cells)
    }

    /// The least of its images in which the sides stay.
    fn class(&self, cells: &[u16], reach: i32) -> (Class, Vec<u16>) {
        let plain = self.survey.symmetries.iter().filter(|symmetry| !symmetry.swaps_sides);
        plain.map(|&symmetry| self.image(cells, symmetry, reach)).min().unwrap_or_default()
    }

    fn reach(&self, family: &[Vec<u16>]) -> i32 {
        let fits = |&reach: &i32| {
            let tables: HashMap<Class, usize> =
                family.iter().map(|cells| (self.class(cells, reach).0, cells.len())).collect();
            tables.values().map(|&length| self.geometry.pieces.pow(length as u32)).sum::<usize>() <= MOST_ENTRIES
        };
        (1..=13).take_while(fits).last().unwrap_or(0)
    }

    /// By entry and side of a table for these cells: the parameter that it shares with all its images.
    fn parameters(
        &self,
        cells: &[u16],
        reach: i32,
        starts: &mut HashMap<Class, usize>,
        count: &mut usize,
    ) -> Vec<[u32; 2]> {
        let (pieces, counterparts) = (self.geometry.pieces, &self.survey.counterparts);
        let images =
            Vec::from_iter(self.survey.symmetries.iter().map(|&own| (self.image(cells, own, reach), own.swaps_sides)));
        let least = images.iter().map(|((class, _), _)| class.clone()).min().unwrap_or_default();
        let mut all = vec![[u32::MAX; 2]; pieces.pow(cells.len() as u32)];
        let start = *starts.entry(least.clone()).or_insert_with(|| std::mem::replace(count, *count + 2 * all.len()));
        for ((_, order), swaps_sides) in images.into_iter().filter(|((class, _), _)| *class == least) {
            let step = |cell| pieces.pow(order.iter().position(|own| own == cell).unwrap_or(0) as u32);
            let mut entries = vec![0];
            for step in cells.iter().map(step) {
                let digit = |piece: usize| if swaps_sides { counterparts[piece].into() } else { piece };
                entries = (0..pieces)
                    .flat_map(|piece| entries.iter().map(move |lower| lower + digit(piece) * step))
                    .collect();
            }
            for (sides, entry) in all.iter_mut().zip(entries) {
                *sides =
                    [0, 1].map(|side| sides[side].min((start + 2 * entry + (side ^ usize::from(swaps_sides))) as u32));
            }
        }
        all
    }
}

impl Shape {
    pub fn new(geometry: &Geometry, survey: &Survey) -> Self {
        let (sorter, mut shape) = (Sorter { geometry, survey }, Self::default());
        for family in geometry.families() {
            let (reach, mut tables, [mut placed, mut common]) =
                (sorter.reach(&family), HashMap::new(), [HashMap::new(), HashMap::new()]);
            for (class, cells) in family.iter().map(|cells| sorter.class(cells, reach)) {
                let table = *tables.entry(class).or_insert_with(|| {
                    let (table, own) = (
                        shape.parameters_of.len(),
                        sorter.parameters(&cells, reach, &mut placed, &mut shape.parameters),
                    );
                    let shared = sorter.parameters(&cells, 0, &mut common, &mut shape.parameters);
                    shape.parameters_of.extend(
                        own.into_iter().zip(shared).map(|(own, shared)| [0, 1].map(|side| [own[side], shared[side]])),
                    );
                    table as u32
                });
                shape.tuples.push(Tuple { cells, table });
            }
        }
        shape
    }
}
