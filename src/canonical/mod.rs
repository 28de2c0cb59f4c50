//! Equivalence. Two boards are equivalent when a [`Transformation`] turns one into the other: they are then the same
//! puzzle in disguise, with the same number of solutions and the same difficulty.

#[cfg(feature = "bulk")]
mod classes;
#[cfg(feature = "bulk")]
mod index;
mod minlex;
#[cfg(feature = "bulk")]
mod originals;
mod pencilmarks;
#[cfg(test)]
mod tests;
mod transformation;

#[cfg(feature = "bulk")]
pub(crate) use classes::Class;
#[cfg(feature = "bulk")]
pub(crate) use originals::Originals;
pub(crate) use transformation::Transformation;

use crate::board::{Candidates, Conflict, Grid, Puzzle};

impl Grid {
    /// The minlex form: the smallest grid, read row by row with empty cells lowest, that this one becomes by
    /// renaming digits, transposing, and reordering bands, stacks, and the rows and columns within them.
    ///
    /// Two grids are equivalent exactly when their minlex forms are equal. The grid need not have a solution.
    ///
    /// ```
    /// use ninefold::Grid;
    ///
    /// let grid: Grid = format!("{:.<81}", "7..4").parse()?;
    /// assert_eq!(grid.canonical().unwrap().to_string(), format!("{:.>81}", "1..2"));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A digit repeats in a row, column or box.
    pub fn canonical(&self) -> Result<Self, Conflict> {
        match self.conflict() {
            Some(conflict) => Err(conflict),
            None => Ok(minlex::minlex(self)),
        }
    }
}

impl Puzzle {
    /// As [`Grid::canonical`]. The form of pencilmarks keeps every candidate; if they say no more than their givens
    /// do, it is the form of those.
    ///
    /// ```
    /// use ninefold::Puzzle;
    ///
    /// let open = "123456789".repeat(80);
    /// let marks: Puzzle = format!("{open}1234.6.89").parse()?;
    /// assert_eq!(marks.canonical().unwrap().to_string(), format!("..3456789{open}"));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A given repeats in a row, column or box.
    pub fn canonical(&self) -> Result<Self, Conflict> {
        let givens = self.givens();
        match self {
            Self::Pencilmarks(marks) if **marks != Candidates::from(givens) && givens.conflict().is_none() => {
                Ok(pencilmarks::minlex(marks).into())
            }
            _ => givens.canonical().map(Self::Givens),
        }
    }
}
