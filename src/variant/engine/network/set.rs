//! Narrowing the cells of a set to what its fillings leave them. Each filling has a lane, so all are tried at once.

use crate::variant::constraint::DIGITS;
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

/// Narrows the candidates of the `open` cells, given the digits that the others have `taken`. Returns the digits that
/// the open cells cannot do without, or nothing if no filling is left.
#[inline(always)]
pub fn narrow<S: Simd>(simd: S, fillings: &[u16; 16], taken: u16, open: &mut [u16]) -> Option<u16> {
    let (none, fillings) = (u16x16::splat(simd, 0), u16x16::load_array_ref(simd, fillings));
    let (mut fits, wanted) = ((fillings & taken).simd_eq(taken) & !fillings.simd_eq(0), fillings & !taken);
    // Naked singles, then hidden ones. `faults` gathers the digits that show a filling to be impossible.
    let (mut choices, mut singles, mut faults) = ([none; DIGITS], none, none);
    for &digits in open.iter() {
        let own = wanted & digits;
        let single = (own & (own - 1)).simd_eq(0).select(own, none);
        (singles, faults) = (singles | single, faults | singles & single);
    }
    let (mut once, mut twice) = (none, none);
    for (choice, &digits) in choices.iter_mut().zip(open.iter()) {
        let own = wanted & digits;
        *choice = (own & (own - 1)).simd_eq(0).select(own, own & !singles);
        fits &= !choice.simd_eq(0);
        (once, twice) = (once | *choice, twice | once & *choice);
    }
    for choice in choices.iter_mut().take(open.len()) {
        let hidden = *choice & !twice;
        faults |= hidden & (hidden - 1);
        *choice = hidden.simd_eq(0).select(*choice, hidden);
    }
    fits &= (faults | (wanted ^ once)).simd_eq(0);
    if fits.to_bitmask() == 0 {
        return None;
    }
    for (&choice, digits) in choices.iter().zip(open) {
        *digits = union(fits.select(choice, none));
    }
    Some(!union(fits.select(!wanted, none)))
}

#[inline(always)]
fn union<S: Simd>(lanes: u16x16<S>) -> u16 {
    let (low, high) = lanes.split();
    let lanes = low | high;
    let lanes = lanes | lanes.shift_elements_left::<4>(0);
    let lanes = lanes | lanes.shift_elements_left::<2>(0);
    (lanes | lanes.shift_elements_left::<1>(0))[0]
}
