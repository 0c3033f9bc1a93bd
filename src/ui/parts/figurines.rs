//! The outlines of chessmen and of a crown, on a grid of 100 by 100.

use std::f32::consts::TAU;

use crate::game::Chessman;

/// A convex polygon. Those of one figure overlap.
pub type Part = Vec<[f32; 2]>;

fn oval(x: f32, y: f32, across: f32, down: f32) -> Part {
    (0..24)
        .map(|step| TAU * step as f32 / 24.0)
        .map(|angle| [x + across * angle.cos(), y + down * angle.sin()])
        .collect()
}

/// Centred, with half its width at the top and at the bottom.
fn taper([top, bottom]: [f32; 2], [above, below]: [f32; 2]) -> Part {
    vec![[50.0 - above, top], [50.0 + above, top], [50.0 + below, bottom], [50.0 - below, bottom]]
}

/// A point at `tip`, over a base at `y`.
fn spike(tip: [f32; 2], [left, right]: [f32; 2], y: f32) -> Part {
    vec![tip, [right, y], [left, y]]
}

/// Its parts, and lines that are drawn on them.
pub fn chessman(man: Chessman) -> (Vec<Part>, Vec<[[f32; 2]; 2]>) {
    let merlon = |left: f32, right: f32| vec![[left, 18.0], [right, 18.0], [right, 30.0], [left, 30.0]];
    let band = |y: f32, half: f32| [[50.0 - half, y], [50.0 + half, y]];
    let (mut parts, mut lines) = match man {
        Chessman::Pawn => {
            (vec![oval(50.0, 33.0, 12.0, 12.0), oval(50.0, 48.0, 15.0, 4.5), taper([46.0, 78.0], [6.0, 16.0])], vec![])
        }
        Chessman::Rook => {
            let tower = [
                taper([27.0, 34.0], [22.0, 22.0]),
                taper([34.0, 41.0], [22.0, 14.0]),
                taper([40.0, 78.0], [14.0, 18.0]),
            ];
            ([tower, [merlon(28.0, 38.0), merlon(45.0, 55.0), merlon(62.0, 72.0)]].concat(), vec![band(41.0, 14.0)])
        }
        Chessman::Bishop => {
            let mitre =
                [oval(50.0, 15.0, 4.5, 4.5), spike([50.0, 16.0], [38.0, 62.0], 32.0), oval(50.0, 41.0, 15.0, 15.0)];
            (
                [&mitre[..], &[oval(50.0, 58.0, 16.0, 4.0), taper([56.0, 78.0], [7.0, 16.0])]].concat(),
                vec![[[57.0, 29.0], [49.0, 42.0]]],
            )
        }
        Chessman::Knight => {
            let neck =
                vec![[50.0, 21.0], [63.0, 27.0], [72.0, 42.0], [74.0, 60.0], [72.0, 78.0], [50.0, 78.0], [48.0, 48.0]];
            let head = vec![[40.0, 24.0], [52.0, 21.0], [56.0, 44.0], [29.0, 58.0], [23.0, 56.0], [21.0, 50.0]];
            let (chest, ear) =
                (vec![[52.0, 46.0], [60.0, 78.0], [31.0, 78.0], [36.0, 65.0]], spike([44.0, 12.0], [41.0, 53.0], 25.0));
            (vec![neck, head, chest, ear], vec![[[41.0, 33.0], [38.5, 36.5]], [[61.0, 33.0], [66.0, 48.0]]])
        }
        Chessman::Queen => {
            let tips = [[19.0, 30.0], [34.0, 21.0], [50.0, 17.0], [66.0, 21.0], [81.0, 30.0]];
            let point =
                |(&[x, y], left): (&[f32; 2], f32)| [spike([x, y], [left, left + 14.0], 62.0), oval(x, y, 4.0, 4.0)];
            let points = tips.iter().zip([30.0, 36.0, 43.0, 50.0, 56.0]).flat_map(point);
            (
                points.chain([taper([58.0, 68.0], [21.0, 17.0]), taper([68.0, 78.0], [17.0, 19.0])]).collect(),
                vec![band(68.0, 17.0)],
            )
        }
        Chessman::King => {
            let cross = [taper([9.0, 34.0], [3.0, 3.0]), taper([15.0, 21.0], [9.5, 9.5]), oval(50.0, 39.0, 7.5, 10.0)];
            let cap = [oval(36.0, 47.0, 15.0, 13.0), oval(64.0, 47.0, 15.0, 13.0), taper([52.0, 68.0], [27.0, 17.0])];
            (
                [&cross[..], &cap, &[taper([68.0, 78.0], [17.0, 19.0])]].concat(),
                vec![band(68.0, 17.0), [[50.0, 46.0], [50.0, 68.0]]],
            )
        }
    };
    let foot = if man == Chessman::Pawn { 20.0 } else { 24.0 };
    parts.extend([taper([77.0, 81.0], [foot - 3.0, foot]), taper([81.0, 87.0], [foot, foot])]);
    lines.push(band(77.5, foot - 6.0));
    (parts, lines)
}

pub fn crown() -> Vec<Part> {
    let points = [([29.0, 36.0], [35.0, 49.0]), ([50.0, 31.0], [40.0, 60.0]), ([71.0, 36.0], [51.0, 65.0])];
    points.into_iter().map(|(tip, base)| spike(tip, base, 57.0)).chain([taper([55.0, 65.0], [15.5, 15.0])]).collect()
}
