//! Drawing an outcome by its weight.

/// A draw, evenly spread over all its values. With the weights, it decides the outcome.
pub type Luck = u32;

/// The place of the weight that `luck` falls on.
pub fn drawn(weights: impl Iterator<Item = u32> + Clone, luck: Luck) -> usize {
    let total: u128 = weights.clone().map(u128::from).sum();
    let (point, mut passed) = ((total * u128::from(luck)) >> Luck::BITS, 0);
    let is_passed = |&weight: &u32| {
        passed += u128::from(weight);
        passed <= point
    };
    weights.take_while(is_passed).count()
}

/// The middle of the draws that fall on that place.
pub fn luck_for(weights: &[u32], place: usize) -> Luck {
    let sum = |weights: &[u32]| weights.iter().copied().map(u128::from).sum::<u128>();
    (((sum(&weights[..place]) + sum(&weights[..=place])) << (Luck::BITS - 1)) / sum(weights)) as Luck
}

#[test]
fn each_outcome_has_its_share_of_the_draws() {
    let weights = [1, 5, 2];
    let places = (0..8).map(|eighth| drawn(weights.into_iter(), eighth << 29));
    assert_eq!(Vec::from_iter(places), [0, 1, 1, 1, 1, 1, 2, 2]);
    assert_eq!(drawn(weights.into_iter(), Luck::MAX), 2);
    (0..3).for_each(|place| assert_eq!(drawn(weights.into_iter(), luck_for(&weights, place)), place));
}
